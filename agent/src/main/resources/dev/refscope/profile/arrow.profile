# Arrow counts in one ledger for each region of memory and allocator.
library org.apache.arrow

counted org.apache.arrow.memory.BufferLedger
  name ArrowBuf
  count bufRefCnt
  retain increment retain/0 retain/1
  release release
  bytes allocationManager.allocatedSize
  owns allocationManager.memoryChunk
  unowned buffers allocator

# Early versions, such as 0.12.
class org.apache.arrow.memory.AllocationManager$BufferLedger
  unfit

class org.apache.arrow.memory.ReferenceManager
  carrier

class org.apache.arrow.memory.ArrowBuf
  forwards referenceManager
  guard ensureAccessible
  view slice
  fluent getReferenceManager set* readerIndex writerIndex capacity clear

# The same, where it was kept in versions such as 0.15.
class io.netty.buffer.ArrowBuf
  forwards referenceManager
  guard ensureAccessible
  view slice
  fluent getReferenceManager set* readerIndex writerIndex capacity clear

class org.apache.arrow.vector.ValueVector
  carrier
  release clear
  fills allocateNew setValueCount

class org.apache.arrow.vector.BaseFixedWidthVector
  forwards valueBuffer
  forwards validityBuffer

class org.apache.arrow.vector.BaseVariableWidthVector
  forwards valueBuffer
  forwards validityBuffer
  forwards offsetBuffer

class org.apache.arrow.vector.BaseLargeVariableWidthVector
  forwards valueBuffer
  forwards validityBuffer
  forwards offsetBuffer

class org.apache.arrow.vector.complex.ListVector
  forwards offsetBuffer
  forwards validityBuffer
  forwards vector

class org.apache.arrow.vector.complex.LargeListVector
  forwards offsetBuffer
  forwards validityBuffer
  forwards vector

class org.apache.arrow.vector.complex.FixedSizeListVector
  forwards validityBuffer
  forwards vector

class org.apache.arrow.vector.VectorSchemaRoot
  forwards fieldVectors
  fills allocateNew setRowCount

class org.apache.arrow.vector.ipc.message.ArrowRecordBatch
  forwards buffers

class org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch
  forwards dictionary

# With arrow-memory-netty.
class io.netty.buffer.NettyArrowBuf
  forwards arrowBuf
