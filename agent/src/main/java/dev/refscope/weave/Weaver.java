package dev.refscope.weave;

import dev.refscope.code.Names;
import dev.refscope.hooks.Shortcuts;
import dev.refscope.profile.AppCode;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Catalogs;
import dev.refscope.profile.Rules;
import dev.refscope.site.Counter;
import dev.refscope.site.Counters;
import dev.refscope.site.Notices;
import dev.refscope.weave.Selector.Need;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;

/** The transformer: weaves classes as they load, after attach, and back again at detach. */
public final class Weaver implements ClassFileTransformer {
  private static final AtomicBoolean WARMED_UP = new AtomicBoolean();

  private final Instrumentation jvm;
  private final Catalogs catalogs;
  private final AppCode app;
  private final Counters counters;
  private final Notices notices;
  private final Selector selector;
  private final Misfits misfits;
  private final boolean late;
  private final Additions additions = new Additions();

  private final Set<String> woven = ConcurrentHashMap.newKeySet();

  /** Plain classes that keep the count of a tracked subclass, with that subclass's rules. */
  private final Map<String, Rules> lentRoots = new ConcurrentHashMap<>();

  private volatile boolean addedFields;
  private volatile boolean stopped;

  /** Takes whether the agent was attached, and so must be able to leave without a trace. */
  public Weaver(
      Instrumentation jvm,
      Catalogs catalogs,
      AppCode app,
      Counters counters,
      Notices notices,
      boolean late) {
    this.late = late;
    this.jvm = jvm;
    this.catalogs = catalogs;
    this.app = app;
    this.counters = counters;
    this.notices = notices;
    this.misfits = new Misfits(catalogs, notices);
    this.selector = new Selector(catalogs.profiles(), app);
  }

  /** Loads Byte Buddy on another thread, once. */
  public static void warmUp(Notices notices) {
    if (!WARMED_UP.getAndSet(true)) {
      notices.daemon("refscope-warm-up", Advisor::warmUp).start();
    }
  }

  /** Starts weaving, with the classes that are loaded already. */
  public void start() {
    misfits.atStart();
    jvm.addTransformer(this, true);
    List<Class<?>> needed = new ArrayList<>();
    List<Class<?>> counting = new ArrayList<>();
    for (Class<?> type : jvm.getAllLoadedClasses()) {
      if (isWeavable(type.getClassLoader()) && jvm.isModifiableClass(type)) {
        Need need = need(type);
        if (need != Need.NOTHING) {
          (need == Need.COUNTING ? counting : needed).add(type);
        }
      }
    }
    // These go last, since Byte Buddy is still loading.
    needed.addAll(counting);
    retransform(needed);
  }

  /** Restores every class. Added members cannot be removed, so a class that has them keeps them. */
  public void stop() {
    stopped = true;
    if (!addedFields && additions.isEmpty()) {
      jvm.removeTransformer(this);
    }
    List<Class<?>> changed = new ArrayList<>();
    for (Class<?> type : jvm.getAllLoadedClasses()) {
      if (woven.contains(Names.of(type))) {
        changed.add(type);
      }
    }
    retransform(changed);
  }

  /** Names the user's classes that never loaded, and the lines that fitted no class that did. */
  public void reportUnusedRules() {
    if (!catalogs.profiles().usersClasses().isEmpty()) {
      misfits.atExit(jvm.getAllLoadedClasses());
    }
  }

  /** Weaves the superclass that keeps this class's count, if it loaded before that was known. */
  public void catchUp(Class<?> tracked) {
    for (Class<?> type = tracked; type != null; type = type.getSuperclass()) {
      if (lentRoots.containsKey(Names.of(type))) {
        retransform(List.of(type));
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (name == null || !isWeavable(loader)) {
      return null;
    }
    Counter before = loaded == null ? null : counters.get(loader, name);
    boolean hadFields = before != null && before.hasFields();
    List<StandIn> hadStandIns = loaded == null ? null : additions.of(loader, name);
    try {
      Catalog catalog = catalogs.of(loader);
      if (!WARMED_UP.get() && catalogs.profiles().isLibrary(name)) {
        // A library's first class comes well before its counting classes.
        warmUp(notices);
      }
      if (!stopped && selector.isCandidate(name, catalog)) {
        app.loadedFrom(name, domain);
        Need need = selector.need(name, bytes, catalog);
        if (need != Need.SITES && lentRoots.containsKey(name)) {
          need = Need.COUNTING;
        }
        if (need != Need.NOTHING) {
          return weave(loader, bytes, need, hadStandIns, before);
        }
      }
    } catch (RuntimeException | Error e) {
      notices.failed(
          "weaving",
          e,
          Names.dotted(name) + " is left as it was, and so is any other class that fails");
      if (loaded != null && before != null) {
        counters.put(loader, name, new Counter(0, List.of(), List.of(), hadFields));
      }
    }
    return hadStandIns != null && (hadFields || !hadStandIns.isEmpty())
        ? withAdditionsOnly(loader, bytes, hadFields, hadStandIns)
        : null;
  }

  /** Takes the stand-ins that the class has, or null if it is only now being defined. */
  private byte @Nullable [] weave(
      @Nullable ClassLoader loader,
      byte[] bytes,
      Need need,
      @Nullable List<StandIn> hadStandIns,
      @Nullable Counter before) {
    boolean withFields = hadStandIns == null || (before != null && before.hasFields());
    boolean sites = need == Need.SITES;
    Set<String> tooLarge = new HashSet<>();
    while (true) {
      ClassWeaver weaver = new ClassWeaver(bytes, catalogs.of(loader), need);
      String name = weaver.type().name;
      Counter counter = hookCounting(weaver, loader, bytes, sites, withFields, before);
      List<StandIn> standIns =
          hadStandIns != null
              ? hadStandIns
              : sites && !late
                  ? MethodReferences.find(weaver.type(), catalogs.of(loader))
                  : List.of();
      weaver.addStandIns(standIns);
      if (sites) {
        weaver.hookSites(app.isOwn(name), tooLarge);
      }
      try {
        byte[] result = weaver.result();
        if (counter != null) {
          counters.put(loader, name, counter);
        }
        if (result != null) {
          woven.add(name);
          additions.put(loader, name, standIns);
        }
        return result;
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
      }
    }
  }

  private @Nullable Counter hookCounting(
      ClassWeaver weaver,
      @Nullable ClassLoader loader,
      byte[] bytes,
      boolean sites,
      boolean withFields,
      @Nullable Counter before) {
    Catalog catalog = catalogs.of(loader);
    ClassNode type = weaver.type();
    Rules declared = catalog.learn(type);
    Rules rules = declared.isCounted() ? declared : lentRoots.getOrDefault(type.name, declared);
    if (rules.all().isEmpty()) {
      return null;
    }
    if (rules.isCounted() && !catalog.isLibrary(type.name)) {
      catalog.files().keep(type.name, bytes);
    }
    CountingPlan plan = new CountingPlan(type, rules, catalog);
    ClassNode root = plan.root();
    misfits.met(type, catalog, plan.problem());
    Counter counter = plan.bypassesCount() && sites ? Counter.BYPASSED : null;
    if (plan.isRoot()) {
      int id = before != null ? before.id() : counters.nextId(Shortcuts.MAX_COUNTERS);
      counter = plan.counter(id, withFields);
      plan.planBirths();
      if (withFields) {
        weaver.addFields();
        addedFields = true;
      }
    } else if (root != null && !catalog.rules(root.name).isCounted()) {
      lentRoots.put(root.name, rules);
      plan.planBirths();
    }
    weaver.hookCounting(plan, rules, counter == null ? 0 : counter.id());
    if (sites && rules.isCounted()) {
      weaver.hookConstructors();
    }
    return counter;
  }

  private byte @Nullable [] withAdditionsOnly(
      @Nullable ClassLoader loader, byte[] bytes, boolean fields, List<StandIn> standIns) {
    ClassWeaver weaver = new ClassWeaver(bytes, catalogs.of(loader), Need.COUNTING);
    if (fields) {
      weaver.addFields();
    }
    weaver.addStandIns(standIns);
    return weaver.result();
  }

  private static boolean isWeavable(@Nullable ClassLoader loader) {
    ClassLoader own = Weaver.class.getClassLoader();
    // Byte Buddy makes a loader below the agent's.
    return loader != null
        && !loader.equals(own)
        && !own.equals(loader.getParent())
        && !loader.equals(ClassLoader.getPlatformClassLoader());
  }

  private Need need(Class<?> type) {
    String name = Names.of(type);
    try {
      Catalog catalog = catalogs.of(type.getClassLoader());
      if (!selector.isCandidate(name, catalog)) {
        return Need.NOTHING;
      }
      app.loadedFrom(name, type.getProtectionDomain());
      byte[] bytes = catalog.files().bytes(name);
      return bytes == null ? Need.SITES : selector.need(name, bytes, catalog);
    } catch (RuntimeException | LinkageError unreadable) {
      return Need.SITES;
    }
  }

  /** One class that the JVM refuses spoils a whole batch, so a failed batch is halved. */
  private void retransform(List<Class<?>> types) {
    try {
      if (!types.isEmpty()) {
        jvm.retransformClasses(types.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      if (types.size() > 1) {
        retransform(types.subList(0, types.size() / 2));
        retransform(types.subList(types.size() / 2, types.size()));
      } else if (counters.get(types.get(0).getClassLoader(), Names.of(types.get(0))) != null) {
        counters.remove(types.get(0));
        notices.failed("weaving " + types.get(0).getName(), e, "its objects are not tracked");
      }
    }
  }
}
