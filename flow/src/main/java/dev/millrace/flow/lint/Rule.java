package dev.millrace.flow.lint;

import dev.millrace.api.Severity;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Location;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The habits that lint looks for. Users filter on their ids, so the constants keep their names. */
public enum Rule {
    BALANCE_REPEATED("The data is sent between nodes again, for nothing. Balance only the first connection."),
    BALANCE_AFTER_QUEUE(
            "The broker already gives each node its share. Turn balancing off, unless there are more nodes than partitions."),
    BALANCE_AFTER_FETCH(
            "One node fetches all the content and then sends it on. Balance the connection before the fetch instead."),
    BALANCE_COMPRESSED(
            "Between nodes, compressing usually costs more than it saves. Set it to DO_NOT_COMPRESS, unless the network is slow."),
    LISTING_ON_ALL_NODES(
            "In a cluster, each node would list the same things and repeat the work. Set Execution to PRIMARY."),
    FLOWFILE_PER_MESSAGE(
            "Every later step then pays its cost for each message. Keep messages together, as records or with a demarcator."),
    FAILURE_TERMINATED("Data that fails here is dropped for good. Connect it to a step that stores or retries it."),
    TRIGGER_PILE_UP(
            "While that is slow or down, triggers queue up, and then all run. Set its Overlap Policy to SKIP or QUEUE."),
    DYNAMIC_SQL(
            "Whoever sends the data can then change the statement. Write ? for each value, and pass it in sql.args.N.value."),
    PLAIN_SECRET(
            "Anyone who can read the flow or its history has it. Use a sensitive parameter, given from the environment or a file.");

    private final String advice;

    Rule(String advice) {
        this.advice = advice;
    }

    /** Such as {@code plain-secret}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** @param found a clause, to which the rule adds why it matters and what to do */
    Finding at(Location location, String subject, @Nullable String elementId, @Nullable String property, String found) {
        return new Finding(
                this, new Problem(Severity.WARN, location, subject, property, found + ". " + advice, elementId));
    }
}
