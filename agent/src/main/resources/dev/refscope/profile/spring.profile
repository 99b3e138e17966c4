# Spring's data buffers keep no count of their own; they forward to Netty's or Jetty's.
# The code that passes them on is a framework's like any other.
library org.springframework.core.io.buffer.NettyDataBufferFactory
library org.springframework.core.io.buffer.JettyDataBufferFactory
library org.springframework.core.io.buffer.DefaultDataBufferFactory
library org.springframework.core.io.buffer.DefaultDataBuffer
streams org.springframework.http.server.reactive

class org.springframework.core.io.buffer.DataBuffer
  carrier
  view slice
  fluent write readPosition writePosition ensure* capacity read touch getNativeBuffer

class org.springframework.core.io.buffer.NettyDataBuffer
  forwards byteBuf

class org.springframework.core.io.buffer.JettyDataBuffer
  forwards chunk

class org.springframework.core.io.buffer.DataBufferUtils
  retain retain
  release release
  fluent touch

class org.springframework.core.io.buffer.PooledDataBuffer
  carrier

# The superclass of DataBufferUtils from 7.1 on.
class org.springframework.core.io.buffer.DataBuffers
  retain retain
  release release
  fluent touch
