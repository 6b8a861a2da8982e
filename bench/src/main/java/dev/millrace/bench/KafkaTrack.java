package dev.millrace.bench;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import tools.jackson.databind.json.JsonMapper;

/**
 * A workload from the topic "charges" to "charges-enriched", in the group "charges". Each attempt gets a new broker, and
 * is timed until the group's offsets reach the end.
 */
record KafkaTrack(Workload workload, long seed, int records, List<String> parameters) implements Track {
    private static final String GROUP = "charges";

    @Override
    public Duration time(Contender engine, Path flow, Path folder)
            throws IOException, InterruptedException, ExecutionException {
        try (LocalKafka kafka = LocalKafka.in(folder.resolve("kafka")).start();
                Admin admin = kafka.admin()) {
            Topic input = Topic.create(kafka, admin, "charges");
            Topic output = Topic.create(kafka, admin, "charges-enriched");
            var expected = new Tally();
            var dice = new Dice(seed);
            input.fill(records, number -> {
                Workload.Sample sample = workload.sample(dice, number);
                expected.add("", sample.output());
                return sample.input();
            });
            var all = new ArrayList<>(parameters);
            all.add("brokers=" + kafka.bootstrapServers());
            Duration took = engine.timeUntil(() -> input.committedBy(GROUP) >= records, flow, all, folder);
            var found = new Tally();
            output.read(message -> found.add("", JsonMapper.shared().readValue(message, Map.class)));
            expected.require(found, engine.name());
            return took;
        }
    }
}
