# Spring's data buffers keep no count of their own; they forward to Netty's or Jetty's.
library org.springframework.core.io.buffer.*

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
