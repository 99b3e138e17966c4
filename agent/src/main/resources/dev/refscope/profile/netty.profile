# Netty 4.1.35 and later, and 4.2.
library io.netty
relocatable io.netty io.netty.buffer.ByteBuf
# Reactor Netty sends buffers through a generic subscriber.
streams reactor.netty.channel.MonoSendMany

class io.netty.util.ReferenceCounted
  carrier
  fluent touch

counted io.netty.util.AbstractReferenceCounted
  count refCnt.value refCnt
  doubled
  retain retain
  release release
  death handleRelease

counted io.netty.buffer.AbstractReferenceCountedByteBuf
  name ByteBuf
  count refCnt.value refCnt
  doubled
  retain retain
  release release
  death handleRelease
  reuse resetRefCnt

class io.netty.buffer.ByteBuf
  view slice duplicate readSlice asReadOnly order unwrap asByteBuf
  fluent write* set* get* readerIndex writerIndex mark* reset* clear skipBytes ensureWritable
  fluent discard* capacity readBytes/2 readBytes/3

class io.netty.buffer.AbstractByteBuf
  guard ensureAccessible

class io.netty.buffer.ByteBufUtil
  guard ensureAccessible
  fluent ensureAccessible writeShortBE writeMediumBE setShortBE

# Recycled buffers. One without memory comes from an allocation that failed.

class io.netty.buffer.PooledByteBuf
  recycled
  bytes length
  exempt unless chunk

class io.netty.buffer.AdaptivePoolingAllocator$AdaptiveByteBuf
  recycled
  bytes length
  exempt unless rootParent
  guard rootParent

class io.netty.buffer.AbstractPooledDerivedByteBuf
  recycled
  owns parent
  exempt unless parent
  guard unwrap

class io.netty.buffer.ByteBufUtil$ThreadLocalDirectByteBuf
  recycled

class io.netty.buffer.ByteBufUtil$ThreadLocalUnsafeDirectByteBuf
  recycled

# Unpooled buffers. The collector frees heap memory, a caller's memory is the caller's, and the
# adaptive allocator keeps its chunks by design.

class io.netty.buffer.UnpooledHeapByteBuf
  exempt

class io.netty.buffer.ReadOnlyByteBufferBuf
  exempt

class io.netty.buffer.UnpooledDirectByteBuf
  bytes capacity
  exempt unless buffer
  exempt when doNotFree
  exempt when alloc io.netty.buffer.AdaptiveByteBufAllocator

# No subclass of the class above in early 4.1.
class io.netty.buffer.UnpooledUnsafeDirectByteBuf
  bytes capacity
  exempt unless buffer
  exempt when doNotFree

class io.netty.buffer.AdaptivePoolingAllocator$Chunk
  untracked
  immortal <init>

class io.netty.buffer.UnreleasableByteBuf
  untracked
  immortal <init>

# Composites.

class io.netty.buffer.CompositeByteBuf
  owns components[].srcBuf components[].buf
  container when alloc io.netty.buffer.UnpooledByteBufAllocator
  exempt unless components
  takes addComponent addComponents addFlattenedComponents
  fluent addComponent addComponents addFlattenedComponents removeComponent* consolidate

class io.netty.buffer.FixedCompositeByteBuf
  owns buffers
  container

class io.netty.buffer.Unpooled
  takes wrappedBuffer

# Views. Any other message with one counted field forwards to that field.

class io.netty.buffer.AbstractDerivedByteBuf
  retain retain0
  release release0

class io.netty.buffer.WrappedCompositeByteBuf
  forwards wrapped

class io.netty.buffer.AbstractPooledDerivedByteBuf$PooledNonRetainedSlicedByteBuf
  forwards referenceCountDelegate

class io.netty.buffer.AbstractPooledDerivedByteBuf$PooledNonRetainedDuplicateByteBuf
  forwards referenceCountDelegate

class io.netty.buffer.WrappedByteBuf
  forwards buf

class io.netty.buffer.SwappedByteBuf
  forwards buf

class io.netty.buffer.ByteBufHolder
  fluent content
  view duplicate

class io.netty.buffer.DefaultByteBufHolder
  forwards data
  guard content

class io.netty.handler.codec.http.HttpObject
  carrier

class io.netty.handler.codec.http.HttpObjectAggregator$AggregatedFullHttpMessage
  forwards content

class io.netty.channel.DefaultAddressedEnvelope
  forwards message

# Counted messages and resources.

class io.netty.channel.DefaultFileRegion
  exempt unless file

class io.netty.handler.ssl.PemValue
  container
  guard content

class io.netty.handler.ssl.PemPrivateKey
  container
  guard content

class io.netty.handler.ssl.DefaultOpenSslKeyMaterial
  guard certificateChainAddress privateKeyAddress

class io.netty.handler.codec.http.multipart.AbstractMemoryHttpData
  owns byteBuf
  container

class io.netty.handler.codec.http.multipart.AbstractDiskHttpData
  exempt unless file

class io.netty.handler.codec.http.multipart.AbstractMixedHttpData
  owns wrapped
  container

class io.netty.handler.codec.http.multipart.InternalAttribute
  untracked

class io.netty.handler.codec.dns.AbstractDnsMessage
  owns questions
  owns answers
  owns authorities
  owns additionals
  container

class io.netty.handler.codec.redis.ArrayRedisMessage
  container

class io.netty.handler.codec.haproxy.HAProxyMessage
  container

class io.netty.handler.codec.memcache.AbstractMemcacheObject
  container

class io.netty.util.concurrent.DefaultFutureListeners
  transparent

# Who is given a count, and who only borrows.

class io.netty.util.ReferenceCountUtil
  retain retain
  release release safeRelease
  takes releaseLater
  fluent touch releaseLater

class io.netty.channel.ChannelInboundHandler
  takes channelRead userEventTriggered

class io.netty.channel.ChannelOutboundHandler
  takes write

class io.netty.channel.ChannelInboundInvoker
  takes fireChannelRead fireUserEventTriggered

class io.netty.channel.ChannelOutboundInvoker
  takes write writeAndFlush

class io.netty.channel.group.ChannelGroup
  takes write writeAndFlush

class io.netty.channel.embedded.EmbeddedChannel
  takes writeInbound writeOutbound writeOneInbound writeOneOutbound

class io.netty.channel.PendingWriteQueue
  takes add

class io.netty.channel.AbstractCoalescingBufferQueue
  takes add addFirst

class io.netty.channel.SimpleChannelInboundHandler
  lends channelRead0

class io.netty.handler.codec.ByteToMessageDecoder
  lends decode decodeLast

class io.netty.handler.codec.ByteToMessageCodec
  lends decode decodeLast encode

class io.netty.handler.codec.MessageToByteEncoder
  lends encode

class io.netty.handler.codec.MessageToMessageDecoder
  lends decode

class io.netty.handler.codec.MessageToMessageEncoder
  lends encode

class io.netty.handler.codec.MessageToMessageCodec
  lends decode encode

class io.netty.handler.codec.http2.Http2FrameListener
  lends onDataRead onGoAwayRead onUnknownFrame

class io.netty.handler.codec.http2.Http2DataWriter
  takes writeData
