# OpenSearch's counted resources. The rest of OpenSearch is application code to them.
library org.opensearch.common.util.concurrent.* org.opensearch.common.lease.*

class org.opensearch.common.util.concurrent.RefCounted
  carrier

counted org.opensearch.common.util.concurrent.AbstractRefCounted
  count refCount
  retain incRef tryIncRef
  release decRef
  guard alreadyClosed

class org.opensearch.common.lease.Releasables
  release close closeWhileHandlingException

class org.opensearch.common.bytes.ReleasableBytesReference
  forwards refCounted
  immortal wrap

class org.opensearch.search.internal.ReaderContext
  forwards refCounted

class org.opensearch.common.concurrent.AutoCloseableRefCounted
  forwards ref
