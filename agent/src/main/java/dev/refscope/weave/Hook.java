package dev.refscope.weave;

import org.objectweb.asm.tree.MethodNode;

/**
 * One method to hook, and how.
 *
 * @param op an {@link Op}
 */
record Hook(MethodNode method, Template template, int op) {}
