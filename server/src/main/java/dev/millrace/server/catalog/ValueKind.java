package dev.millrace.server.catalog;

/** What a setting's text is, so that a form can choose an editor. */
public enum ValueKind {
    TEXT,
    /** Text that usually has several lines. */
    LONG_TEXT,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    CHOICE,
    SERVICE,
    DURATION,
    SIZE,
    /** A duration, or a cron expression. */
    SCHEDULE,
    /** An expression that gives true or false. */
    CONDITION,
    RECORD_PATH,
    JSON_PATH,
    REGEX,
    SQL,
    /** An Avro schema. */
    SCHEMA,
    JSON,
    SCRIPT,
    PATH,
    CHARSET
}
