counted DescribedInAFile$Texture
  count state.users
  retain grab
  release drop
  bytes size

class DescribedInAFile$Sprite
  forwards texture

class DescribedInAFile$Stage
  takes show
