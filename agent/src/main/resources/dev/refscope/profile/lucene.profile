# The readers of Lucene 4 and later. Only directory and segment readers hold files; merges and
# filters make many others that are never closed by design.
library org.apache.lucene

counted org.apache.lucene.index.IndexReader
  name IndexReader
  unfit hasChanges # Before 4.0, readers could write, and other classes owned the segments.
  count refCount
  retain incRef tryIncRef
  release decRef close
  guard ensureOpen
  unowned parentReaders readerContext
  exempt

class org.apache.lucene.index.StandardDirectoryReader
  reported
  owns subReaders
  exempt unless segmentInfos

class org.apache.lucene.index.SegmentReader
  reported
  exempt unless fieldInfos

class org.apache.lucene.index.FilterDirectoryReader
  reported
  container
  owns in

class org.apache.lucene.index.MultiReader
  reported
  container
  nameless
  owns subReaders

class org.apache.lucene.search.IndexSearcher
  forwards reader
  fluent getIndexReader

class org.apache.lucene.search.ReferenceManager
  release release
