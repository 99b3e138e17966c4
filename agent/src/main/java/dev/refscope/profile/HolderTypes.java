package dev.refscope.profile;

import dev.refscope.code.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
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
      if (isReleaser(field)) {
        return true;
      }
    }
    return false;
  }

  /** The paths to its own counted objects, their collections, and its callbacks. */
  public List<String> contents(String name) {
    List<String> paths = new ArrayList<>();
    for (ClassNode type : catalog.files().lineage(name)) {
      paths.addAll(ownFields(type));
      for (Map.Entry<String, String> part : parts(type.name).entrySet()) {
        ClassNode inner = catalog.files().code(part.getValue());
        for (String field : inner == null ? List.<String>of() : ownFields(inner)) {
          paths.add(part.getKey() + "." + field);
        }
      }
    }
    return paths;
  }

  /** A map or queue that a holder is given is mostly shared with others. */
  private List<String> ownFields(ClassNode type) {
    List<String> names = new ArrayList<>();
    for (FieldNode field : type.fields) {
      String signature = field.signature == null ? field.desc : field.signature;
      if ((field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == 0
          && (catalog.isMentionedIn(signature) || isReleaser(signature))) {
        names.add(field.name);
      }
    }
    for (FieldInsnNode store : constructorStores(type)) {
      if (store.getPrevious().getOpcode() == Opcodes.ALOAD
          && (store.desc.endsWith("Map;") || store.desc.endsWith("Queue;"))) {
        names.remove(store.name);
      }
    }
    return names;
  }

  /** The types of the holders that it makes for itself, by their fields. */
  private Map<String, String> parts(String name) {
    boolean possible = false;
    for (String inner : catalog.finalFieldTypes(name)) {
      possible |= Names.domainOf(inner).equals(Names.domainOf(name)) && holdsDirectly(inner);
    }
    ClassNode type = possible ? catalog.files().code(name) : null;
    Map<String, String> parts = new LinkedHashMap<>();
    for (FieldInsnNode store : type == null ? List.<FieldInsnNode>of() : constructorStores(type)) {
      if (store.getPrevious() instanceof MethodInsnNode made
          && made.name.equals("<init>")
          && holdsDirectly(made.owner)) {
        parts.put(store.name, made.owner);
      }
    }
    return parts;
  }

  private static List<FieldInsnNode> constructorStores(ClassNode type) {
    List<FieldInsnNode> stores = new ArrayList<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (method.name.equals("<init>")
            && at instanceof FieldInsnNode store
            && at.getOpcode() == Opcodes.PUTFIELD
            && store.owner.equals(type.name)) {
          stores.add(store);
        }
      }
    }
    return stores;
  }

  private static boolean isReleaser(String signature) {
    for (String releaser : RELEASERS) {
      if (signature.endsWith(releaser)) {
        return true;
      }
    }
    return false;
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
