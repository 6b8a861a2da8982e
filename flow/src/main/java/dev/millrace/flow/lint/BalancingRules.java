package dev.millrace.flow.lint;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Connection.Balancing;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Load balancing that moves more data between nodes than it must. */
record BalancingRules(Graph graph) {
    private static final Pattern QUEUE =
            Pattern.compile("Consume(Kafka|JMS|AMQP|GCPubSub|AzureEventHub|Kinesis)\\w*|GetSQS|GetJMSQueue");
    private static final Pattern FETCH =
            Pattern.compile("Fetch(File|S3Object|GCSObject|S?FTP|HDFS|Azure\\w+|Smb|Dropbox|BoxFile|GoogleDrive)");
    /** These make many FlowFiles of one, which are worth spreading again. */
    private static final Pattern FANS_OUT =
            Pattern.compile("(Split|List|Unpack|Segment|Partition|Fork|ExecuteSQL)\\w*|GenerateTableFetch");

    void check() {
        for (ConnectionPlan connection : graph.connections()) {
            if (is(connection, Balancing.DO_NOT_LOAD_BALANCE)) continue;
            if (!option(connection, Connection.COMPRESSION).equalsIgnoreCase(Connection.COMPRESSION.defaultText())) {
                graph.report(Rule.BALANCE_COMPRESSED, connection, "it compresses what it balances");
            }
            // The other strategies bring related data together, which is needed wherever it comes from.
            if (!is(connection, Balancing.ROUND_ROBIN)) continue;
            List<Box> producers = graph.producers(List.of(connection));
            if (isSpreadAlready(connection, producers)) {
                graph.report(Rule.BALANCE_REPEATED, connection, "it is balanced, and so is the connection before it");
            }
            producers.stream()
                    .filter(box -> box.is(QUEUE) && !box.isPrimaryOnly())
                    .findFirst()
                    .ifPresent(box -> graph.report(
                            Rule.BALANCE_AFTER_QUEUE, connection, "it balances what " + box + " consumes"));
            producers.stream()
                    .filter(box -> box.is(FETCH) && followsUnbalancedListing(box))
                    .findFirst()
                    .ifPresent(box -> graph.report(
                            Rule.BALANCE_AFTER_FETCH,
                            connection,
                            "it balances what " + box + " has fetched, and not the listing"));
        }
    }

    private boolean isSpreadAlready(ConnectionPlan connection, List<Box> producers) {
        var before = new ArrayList<>(List.of(connection));
        for (Box box : producers) {
            if (!box.is(FANS_OUT)) before.addAll(graph.topology().entering(box.node()));
        }
        return graph.approaches(before).stream()
                .anyMatch(other -> !other.id().equals(connection.id()) && is(other, Balancing.ROUND_ROBIN));
    }

    private boolean followsUnbalancedListing(Box fetch) {
        Predicate<ConnectionPlan> local = connection -> is(connection, Balancing.DO_NOT_LOAD_BALANCE);
        return graph.back(graph.topology().entering(fetch.node()), local).stream()
                .filter(local)
                .anyMatch(connection ->
                        graph.box(connection.fromId()).filter(Box::listsShared).isPresent());
    }

    private boolean is(ConnectionPlan connection, Balancing strategy) {
        return option(connection, Connection.BALANCING).equalsIgnoreCase(strategy.name());
    }

    private String option(ConnectionPlan connection, Option<?> option) {
        return graph.written(connection).options().text(option);
    }
}
