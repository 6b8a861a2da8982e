package dev.millrace.bench;

import java.time.Instant;

/**
 * JSON log lines, of which a tenth are kept.
 *
 * @param packed whether half of the files are gzipped
 */
record Logs(boolean packed) implements Workload {
    @Override
    public String name() {
        return "logs";
    }

    @Override
    public int defaultRecords() {
        return 4_000_000;
    }

    @Override
    public String fileName(int number) {
        return Workload.super.fileName(number) + (packed && number % 4 < 2 ? ".gz" : "");
    }

    @Override
    public Sample sample(Dice dice, int number) {
        boolean serious = dice.chance(10);
        var line = Dice.record(
                "at",
                Instant.ofEpochMilli(Dice.START + number * 7L).toString(),
                "severity",
                serious ? dice.oneOf("WARN", "WARN", "ERROR") : dice.oneOf("INFO", "INFO", "INFO", "DEBUG"),
                "machine",
                "box-" + dice.below(64),
                "program",
                dice.word() + "-server",
                "worker",
                "thread-" + dice.below(32),
                "trace",
                dice.hex(16),
                "millis",
                dice.below(2000),
                "message",
                "The call to \"/" + dice.word() + "/" + dice.below(1_000_000) + "\" returned on try "
                        + (1 + dice.below(4)));
        return new Sample(Workload.json(line), serious ? "" : null, line);
    }
}
