package dev.refscope.finding;

/** The live objects of one class and birth site. */
public record CensusRow(String objectClass, String bornAt, long objects, long bytes) {}
