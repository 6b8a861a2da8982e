package dev.millrace.bench.components;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** What a case finds in its folder. */
enum Fixture {
    NOTHING,
    /** {@code files}, which holds the input. */
    FILES,
    /** {@code cities.csv}. */
    CITIES,
    /** {@code inner.yaml}. */
    FLOW,
    /** The SQLite file {@code db}: the input's records in {@code sales}, and an empty table {@code copies}. */
    TABLE,
    /** The SQLite file {@code db}, with a table for each FlowFile. */
    TABLES;

    private static final String COLUMNS =
            "(id INTEGER PRIMARY KEY, name TEXT, city TEXT, amount REAL, qty INTEGER, note TEXT)";

    void placeIn(Path folder, Load load, Path cache) throws IOException, SQLException {
        Files.createDirectories(folder);
        switch (this) {
            case NOTHING -> {}
            case FILES -> {
                Path originals = load.files(cache);
                Path links = Files.createDirectory(folder.resolve("files"));
                for (int number = 0; number < load.count(); number++) {
                    String name = Integer.toString(number);
                    Files.createLink(links.resolve(name), originals.resolve(name));
                }
            }
            case CITIES ->
                Files.writeString(
                        folder.resolve("cities.csv"),
                        "city,note\n" + String.join(",known\n", Format.CITIES) + ",known\n");
            case FLOW -> {
                try (InputStream in = requireNonNull(Fixture.class.getResourceAsStream("inner.yaml"))) {
                    Files.copy(in, folder.resolve("inner.yaml"));
                }
            }
            case TABLE, TABLES -> {
                Path original = cache.resolve(this + "-" + load.count() + "-" + load.records());
                if (!Files.exists(original)) createDatabase(original, load);
                Files.copy(original, folder.resolve("db"));
            }
        }
    }

    private void createDatabase(Path file, Load load) throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = db.createStatement()) {
            db.setAutoCommit(false);
            if (this == TABLES) {
                for (int number = 0; number < load.count(); number++) sql.execute("CREATE TABLE t" + number + COLUMNS);
            } else {
                sql.execute("CREATE TABLE sales " + COLUMNS);
                sql.execute("CREATE TABLE copies " + COLUMNS);
                insertSales(db, load.count() * load.records());
            }
            db.commit();
        }
    }

    private static void insertSales(Connection db, int count) throws SQLException {
        try (PreparedStatement insert = db.prepareStatement("INSERT INTO sales VALUES (?, ?, ?, ?, ?, ?)")) {
            for (int id = 0; id < count; id++) {
                List<Object> values = Format.sale(id);
                for (int i = 0; i < values.size(); i++) insert.setObject(i + 1, values.get(i));
                insert.executeUpdate();
            }
        }
    }
}
