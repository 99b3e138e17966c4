package dev.refscope.scope;

import java.util.List;

/**
 * What a test framework knows of the objects around a scope that ends.
 *
 * @param instances test instances that end with the scope, though the framework still holds them
 * @param fixtures what outlives it: instances, and classes for their static fields
 * @param framework the framework's own state, where extensions keep what outlives it
 */
public record Surroundings(List<Object> instances, List<Object> fixtures, List<Object> framework) {}
