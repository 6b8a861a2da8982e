package dev.millrace.api;

/** A service that runs even if no component of the flow names it, such as a server for others to connect to. */
public interface StandaloneService extends Service {}
