// Method references of each kind work as before, also once Mockito has redefined their class.
// libraries: netty org.mockito:mockito-core:5.20.0
// expect: nothing
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.DefaultByteBufHolder;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.mockito.Mockito;

public class MethodReferencesOfEveryKind {
  interface Sizes {
    static long total(List<ByteBuf> buffers) {
      return buffers.stream().mapToLong(ByteBuf::readableBytes).sum();
    }
  }

  static final class Batch {
    private static final ObjLongConsumer<ByteBuf> APPEND = ByteBuf::writeLong;

    long fill() {
      PooledByteBufAllocator allocator = PooledByteBufAllocator.DEFAULT;
      BiFunction<ByteBuf, Integer, ByteBuf> boxed = ByteBuf::writeInt;
      ArrayList<ByteBuf> buffers = new ArrayList<>();
      Stream.of(16, 32).<ByteBuf>map(allocator::directBuffer).forEach(buffers::add);
      buffers.forEach(buffer -> APPEND.accept(boxed.apply(buffer, 1), 2L));
      long total = Sizes.total(buffers);
      Function<ByteBuf, DefaultByteBufHolder> wrap = DefaultByteBufHolder::new;
      buffers.stream().map(ByteBuf::retain).map(wrap).forEach(ReferenceCountUtil::release);
      buffers.forEach(ByteBuf::release);
      return total;
    }
  }

  @SuppressWarnings("unchecked")
  static Consumer<ByteBuf> copied(Consumer<ByteBuf> consumer) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(consumer);
    return (Consumer<ByteBuf>)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  public static void main(String[] args) throws Exception {
    if (new Batch().fill() != 24 || Mockito.spy(new Batch()).fill() != 24) {
      throw new AssertionError("the references gave another result");
    }
    copied((Consumer<ByteBuf> & Serializable) ByteBuf::release)
        .accept(ByteBufAllocator.DEFAULT.directBuffer());
  }
}
