# Guava and Kotlin count nothing. Saying that their commonest types carry a count
# makes the agent rewrite the code that uses them.
class com.google.common.collect.ImmutableCollection
  forwards delegate
class com.google.common.collect.ImmutableMap
  forwards delegate
class com.google.common.collect.Multimap
  forwards delegate
class com.google.common.collect.Multiset
  forwards delegate
class com.google.common.collect.Range
  forwards lowerBound
class com.google.common.base.Function
  forwards delegate
class com.google.common.base.Predicate
  forwards delegate
class com.google.common.util.concurrent.ListenableFuture
  forwards delegate
class com.google.common.cache.ReferenceEntry
  forwards key
class kotlin.coroutines.Continuation
  forwards completion
class kotlin.Function
  forwards receiver
class kotlin.sequences.Sequence
  forwards sequence
