package dev.millrace.server.http;

/**
 * The answer to a request that was refused or failed.
 *
 * @param message What went wrong, and what to do about it.
 */
public record Failure(String message) {}
