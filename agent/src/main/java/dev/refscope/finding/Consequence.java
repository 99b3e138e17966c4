package dev.refscope.finding;

/** Objects of one class that were lost only because of another bug. */
public record Consequence(String objectClass, long objects) {}
