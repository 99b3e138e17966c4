package dev.refscope.profile;

import dev.refscope.code.Names;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Recognises holders: plain classes, such as a session, that keep counted objects for a while. */
public final class HolderTypes {
  private static final List<String> RELEASERS = List.of("Releasable;", "Closeable;", "/Runnable;");

  private final Catalog catalog;

  public HolderTypes(Catalog catalog) {
    this.catalog = catalog;
  }

  public boolean isHolder(String name) {
    return holdsDirectly(name) || !parts(name).isEmpty();
  }

  /** Whether it holds its objects in fields alone, and none in a collection. */
  public boolean isSmallHolder(String name) {
    for (String field : catalog.fieldSignatures(name)) {
      if ((field.contains("<") || field.startsWith("[")) && catalog.isMentionedIn(field)) {
        return false;
      }
    }
    return holdsDirectly(name);
  }

  /** Whether the class has a callback that may be there to release something. */
  public boolean holdsReleaser(String name) {
    for (String field : catalog.fieldSignatures(name)) {
      for (String releaser : RELEASERS) {
        if (field.endsWith(releaser)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The fields that its constructors fill with new holders. One that it is given may be shared. */
  public List<String> parts(String name) {
    boolean possible = false;
    for (String inner : catalog.finalFieldTypes(name)) {
      possible |= Names.domainOf(inner).equals(Names.domainOf(name)) && holdsDirectly(inner);
    }
    ClassNode type = possible ? catalog.files().code(name) : null;
    List<String> parts = new ArrayList<>();
    for (MethodNode method : type == null ? List.<MethodNode>of() : type.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (method.name.equals("<init>")
            && at instanceof FieldInsnNode store
            && at.getOpcode() == Opcodes.PUTFIELD
            && store.owner.equals(name)
            && at.getPrevious() instanceof MethodInsnNode made
            && made.name.equals("<init>")
            && holdsDirectly(made.owner)) {
          parts.add(store.name);
        }
      }
    }
    return parts;
  }

  private boolean holdsDirectly(String name) {
    for (String field : catalog.fieldSignatures(name)) {
      if (catalog.isMentionedIn(field)) {
        return true;
      }
    }
    return false;
  }
}
