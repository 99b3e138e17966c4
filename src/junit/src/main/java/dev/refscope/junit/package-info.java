/**
 * Fails the test that leaked. Put {@link dev.refscope.junit.LeakCheck} on a test class or method,
 * or call {@link dev.refscope.junit.Leaks} from any framework.
 */
package dev.refscope.junit;
