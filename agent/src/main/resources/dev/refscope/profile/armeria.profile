# Armeria passes Netty's buffers on as HttpData, and releases them by closing that.
streams com.linecorp.armeria.common.stream com.linecorp.armeria.internal.common.stream

class com.linecorp.armeria.common.HttpObject
  carrier

class com.linecorp.armeria.common.Bytes
  carrier
  release close
  fluent touch

class com.linecorp.armeria.common.HttpData
  carrier
  release close
  fluent withEndOfStream

class com.linecorp.armeria.common.ByteBufHttpData
  forwards delegate buf

class com.linecorp.armeria.internal.common.ByteBufBytes
  forwards buf

class com.linecorp.armeria.unsafe.PooledObjects
  release close copyAndClose
  fluent touch
