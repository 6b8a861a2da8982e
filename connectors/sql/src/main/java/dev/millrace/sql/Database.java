package dev.millrace.sql;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Service;

/** A service that leads to a database, or to one of several. Any thread may use it. */
public interface Database extends Service {
    /**
     * The pool to use for a FlowFile.
     *
     * @throws dev.millrace.api.BadDataException if that depends on the FlowFile, and it names none
     */
    ConnectionPool choose(FlowFile file);
}
