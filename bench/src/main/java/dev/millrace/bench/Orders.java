package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** JSON orders, looked up in 40,000 zip codes and filed under 50 cities. One zip in a hundred is unknown. */
final class Orders implements Workload {
    private static final int ZIPS = 40_000;
    private static final int CITIES = 50;
    private static final int NEAR = 5;

    private final int[] cities = new int[ZIPS];

    @Override
    public String name() {
        return "orders";
    }

    @Override
    public int defaultRecords() {
        return 2_000_000;
    }

    @Override
    public List<String> prepare(Dice dice, Path folder) throws IOException {
        var lines = new ArrayList<>(List.of("zip,city,region"));
        for (int zip = 0; zip < ZIPS; zip++) {
            cities[zip] = dice.below(CITIES);
            lines.add(Dice.padded(zip, 5) + ",City " + cities[zip] + ",R" + cities[zip] % 9);
        }
        return List.of("zips=" + Files.write(folder.resolve("zips.csv"), lines));
    }

    @Override
    public Sample sample(Dice dice, int number) {
        int zip = dice.below(ZIPS + ZIPS / 100);
        var address =
                Dice.record("street", dice.below(9999) + " " + dice.word() + " Street", "zip", Dice.padded(zip, 5));
        var order = Dice.record(
                "id",
                dice.hex(12),
                "placed",
                Dice.START + number * 50L,
                "customer",
                dice.below(1_000_000),
                "email",
                dice.email(),
                "article",
                dice.article(),
                "count",
                1 + dice.below(9),
                "price",
                dice.price(),
                "currency",
                "EUR",
                "paid_by",
                dice.oneOf("card", "transfer", "voucher", "invoice"),
                "express",
                dice.chance(10),
                "shop",
                dice.oneOf("web", "app", "counter"),
                "ship_to",
                address);
        String input = Workload.json(order);
        if (zip >= ZIPS) return new Sample(input, "far/unknown", order);
        int city = cities[zip];
        address.putAll(Map.of("city", "City " + city, "region", "R" + city % 9));
        return new Sample(input, (city < NEAR ? "near" : "far") + "/City " + city, order);
    }
}
