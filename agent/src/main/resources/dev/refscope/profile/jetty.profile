# Jetty 12.0 and 12.1. Every real count is a ReferenceCounter, which does not know its owner.
library org.eclipse.jetty

counted org.eclipse.jetty.io.Retainable$ReferenceCounter
  name Retainable
  nameless
  count references
  retain retain tryRetain
  release release
  reuse acquire

class org.eclipse.jetty.io.Retainable
  carrier
  fluent asMutable

# Before Jetty 12 this was a class with a count of its own.
class org.eclipse.jetty.io.RetainableByteBuffer
  unfit references

class org.eclipse.jetty.io.Retainable$Wrapper
  forwards wrapped

class org.eclipse.jetty.io.AbstractRetainableByteBuffer
  forwards refCount

# A plain wrapper of a ByteBuffer holds nothing that the collector does not free.
class org.eclipse.jetty.io.RetainableByteBuffer$FixedCapacity
  forwards wrapped
  immortal <init>/1

class org.eclipse.jetty.io.internal.ByteBufferChunk
  untracked

class org.eclipse.jetty.io.internal.ByteBufferChunk$WithReferenceCount
  forwards references
  immortal <init>

class org.eclipse.jetty.io.internal.ByteBufferChunk$WithRetainable
  forwards retainable

class org.eclipse.jetty.io.content.AsyncContent$AsyncChunk
  forwards referenceCounter
