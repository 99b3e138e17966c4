# The counting library. Its annotations say how it counts; this adds the methods that callers see.
library dev.refscope.* dev.refscope.launch.* dev.refscope.junit.*

class dev.refscope.RefObject
  retain retain
  release release
  takes autorelease

class dev.refscope.RefBase
  retain incStrong
  release decStrong

class dev.refscope.Sp
  takes adopt autorelease
  fills set

class dev.refscope.AutoreleasePool
  takes autorelease
