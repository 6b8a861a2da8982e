package dev.millrace.bench;

import java.util.List;
import java.util.stream.Collectors;

/** Rows of CSV, to be converted to Avro. A quarter of the titles need quotes. */
final class Sales implements Workload {
    @Override
    public String name() {
        return "convert";
    }

    @Override
    public int defaultRecords() {
        return 4_000_000;
    }

    @Override
    public String fileName(int number) {
        return "sales-" + Dice.padded(number, 5) + ".csv";
    }

    @Override
    public List<String> header() {
        return List.of(String.join(",", sample(new Dice(0), 0).output().keySet()));
    }

    @Override
    public Sample sample(Dice dice, int number) {
        var sale = Dice.record(
                "id",
                number,
                "sold",
                Dice.START + number * 50L,
                "shop",
                dice.below(500),
                "email",
                dice.email(),
                "article",
                dice.article(),
                "title",
                dice.word() + (dice.chance(25) ? ", " : " ") + dice.word() + " " + dice.word(),
                "count",
                1 + dice.below(9),
                "price",
                dice.price(),
                "refunded",
                dice.chance(5),
                "offer",
                dice.oneOf("none", "none", "spring", "staff"));
        String row = sale.values().stream()
                .map(String::valueOf)
                .map(cell -> cell.contains(",") ? "\"" + cell + "\"" : cell)
                .collect(Collectors.joining(","));
        return new Sample(row, "", sale);
    }
}
