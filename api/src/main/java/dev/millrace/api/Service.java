package dev.millrace.api;

/** A controller service. Components name one by a setting whose type is an interface that extends this. */
public interface Service extends Lifecycle {}
