package dev.millrace.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON charges in Kafka, looked up among 20,000 customers in SQLite: four in five by id, and the rest by card. */
final class Payments implements Workload {
    private static final int CUSTOMERS = 20_000;

    @Override
    public String name() {
        return "charges";
    }

    @Override
    public int defaultRecords() {
        return 4_000_000;
    }

    @Override
    public List<String> prepare(Dice dice, Path folder) throws SQLException {
        String url = "jdbc:sqlite:" + folder.resolve("customers.db");
        try (Connection database = DriverManager.getConnection(url);
                Statement create = database.createStatement()) {
            database.setAutoCommit(false);
            create.execute(
                    "CREATE TABLE customers (customer_id INTEGER PRIMARY KEY, card TEXT UNIQUE, name TEXT, tier TEXT)");
            try (PreparedStatement insert = database.prepareStatement("INSERT INTO customers VALUES (?, ?, ?, ?)")) {
                for (int id = 0; id < CUSTOMERS; id++) {
                    int column = 1;
                    for (Object value : customer(id).values()) insert.setObject(column++, value);
                    insert.execute();
                }
            }
            database.commit();
        }
        return List.of("db.url=" + url);
    }

    @Override
    public Sample sample(Dice dice, int number) {
        int id = dice.below(CUSTOMERS);
        var customer = customer(id);
        var charge = Dice.record(
                "id",
                dice.hex(12),
                "at",
                Dice.START + number * 10L,
                "customer_id",
                dice.chance(80) ? Integer.valueOf(id) : null,
                "card",
                customer.get("card"),
                "merchant",
                "The " + dice.word() + " and " + dice.word() + " shop",
                "amount",
                dice.price(),
                "currency",
                "EUR",
                "country",
                dice.oneOf("DE", "FR", "NL", "SE"));
        String input = Workload.json(charge);
        charge.putAll(customer);
        return new Sample(input, "", charge);
    }

    private static Map<String, @Nullable Object> customer(int id) {
        String card = "9" + Dice.padded(id * 48_271_000_003L % 1_000_000_000_000_000L, 15);
        return Dice.record(
                "customer_id",
                id,
                "card",
                card,
                "name",
                "Customer " + id,
                "tier",
                List.of("basic", "plus", "gold").get(id % 3));
    }
}
