package dev.millrace.cli.demo;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Made-up customers and their charges. A charge follows from its number, so the output can be checked without a list. */
public final class Charges {
    private static final int CUSTOMERS = 2000;
    private static final List<String> KINDS = List.of("account", "card");
    private static final List<String> TIERS = List.of("basic", "plus", "gold");
    private static final List<String> MERCHANTS =
            List.of("Bakery", "Bookshop", "Café", "Cinema", "Garage", "Grocer", "Hotel");

    private Charges() {}

    /** Makes a table for each kind of identifier. */
    public static void createTables(String url) throws SQLException {
        try (Connection database = DriverManager.getConnection(url)) {
            database.setAutoCommit(false);
            for (String kind : KINDS) {
                try (Statement create = database.createStatement()) {
                    create.execute("CREATE TABLE " + kind + "s (" + kind + " TEXT PRIMARY KEY, name TEXT, tier TEXT)");
                }
                try (PreparedStatement insert =
                        database.prepareStatement("INSERT INTO " + kind + "s VALUES (?, ?, ?)")) {
                    for (int customer = 0; customer < CUSTOMERS; customer++) {
                        insert.setString(1, identifier(kind, customer));
                        insert.setString(2, name(customer));
                        insert.setString(3, TIERS.get(customer % TIERS.size()));
                        insert.execute();
                    }
                }
            }
            database.commit();
        }
    }

    /** The charge as JSON. */
    public static String charge(int number) {
        String kind = KINDS.get(number % 5 == 0 ? 1 : 0);
        return "{\"id\":" + number + ",\"kind\":\"" + kind + "\",\"identifier\":\"" + identifier(kind, customer(number))
                + "\",\"merchant\":\"" + MERCHANTS.get(number % MERCHANTS.size()) + "\",\"amount\":" + amount(number)
                + "}";
    }

    static BigDecimal amount(int number) {
        return BigDecimal.valueOf(100 + number * 7919L % 25_000, 2);
    }

    static String customerName(int number) {
        return name(customer(number));
    }

    private static int customer(int number) {
        return (int) (number * 104_729L % CUSTOMERS);
    }

    private static String name(int customer) {
        return "Customer " + customer;
    }

    private static String identifier(String kind, int customer) {
        return kind.equals("card") ? "card-" + (9_000_000 + customer * 37) : "00" + (10_000 + customer);
    }
}
