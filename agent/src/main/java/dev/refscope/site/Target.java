package dev.refscope.site;

/**
 * The other party of a step: the method called, the lambda's body, or the field written.
 *
 * @param descriptor empty for a field
 * @param operand which input of the method the object is
 */
public record Target(String owner, String name, String descriptor, int operand, Contract contract) {
  public static final Target NONE = new Target("", "", "", 0, Contract.UNKNOWN);

  /** Whether a method of this name passes an item down a stream. */
  public static boolean emits(String name, String descriptor) {
    return name.equals("onNext") && descriptor.equals("(Ljava/lang/Object;)V");
  }

  /** The form that {@link Source#field()} has. */
  public String field() {
    return owner + "." + name;
  }

  /** A short name for messages. */
  public String label() {
    String type = owner.substring(owner.lastIndexOf('/') + 1);
    return name.equals("<init>") ? "new " + type : type.isEmpty() ? name : type + "." + name;
  }
}
