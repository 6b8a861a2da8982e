package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.Choice;
import java.util.List;
import java.util.stream.Collectors;

/** The flavour of SQL that a step writes. */
public enum Dialect {
    /** That of the database that the pool reaches, or standard SQL if it is none of these. */
    @Choice("Generic")
    GENERIC,
    /** PostgreSQL 9.5 or later. */
    @Choice("PostgreSQL")
    POSTGRESQL,
    /** MySQL or MariaDB. */
    @Choice("MySQL")
    MYSQL,
    /** SQLite. NiFi does not offer it. */
    @Choice("SQLite")
    SQLITE,
    /** Oracle 11 or earlier. */
    @Choice("Oracle")
    ORACLE_11,
    /** Oracle 12 or later. */
    @Choice("Oracle 12+")
    ORACLE,
    /** SQL Server 2012 or later. */
    @Choice("MS SQL 2012+")
    SQL_SERVER,
    /** SQL Server 2008. */
    @Choice("MS SQL 2008")
    SQL_SERVER_2008,
    /** Apache Phoenix. */
    @Choice("Phoenix")
    PHOENIX;

    /** By the product's name as its driver gives it, in lower case. */
    static Dialect of(String product) {
        if (product.equals("postgresql")) return POSTGRESQL;
        if (product.equals("mysql") || product.equals("mariadb")) return MYSQL;
        if (product.equals("sqlite")) return SQLITE;
        if (product.equals("oracle")) return ORACLE;
        if (product.equals("phoenix")) return PHOENIX;
        return product.equals("microsoft sql server") ? SQL_SERVER : GENERIC;
    }

    Dialect orElse(Dialect detected) {
        return this == GENERIC ? detected : this;
    }

    /** Whether Millrace comes with its driver, and so knows what that can do. */
    boolean isIncluded() {
        return this == POSTGRESQL || this == MYSQL || this == SQLITE;
    }

    boolean typesTimeLiterals() {
        return this == ORACLE || this == ORACLE_11 || this == PHOENIX;
    }

    /**
     * One page of a query.
     *
     * @param from the query from {@code FROM} on, with no order
     * @param order empty for none
     */
    String page(String columns, String from, String order, long limit, long offset) {
        String sorted = "SELECT " + columns + " " + from + (order.isEmpty() ? "" : " ORDER BY " + order);
        if (order.isEmpty() && (this == SQL_SERVER || this == SQL_SERVER_2008)) {
            throw new BadDataException("SQL Server pages only sorted rows. Set \"Custom ORDER BY Column\".");
        }
        return switch (this) {
            case ORACLE, SQL_SERVER -> sorted + " OFFSET " + offset + " ROWS FETCH NEXT " + limit + " ROWS ONLY";
            case ORACLE_11 ->
                "SELECT " + columns + " FROM (SELECT a.*, ROWNUM rnum FROM (" + sorted + ") a WHERE ROWNUM <= "
                        + (offset + limit) + ") WHERE rnum > " + offset;
            case SQL_SERVER_2008 ->
                "SELECT * FROM (SELECT " + columns + ", ROW_NUMBER() OVER (ORDER BY " + order + ") rnum " + from
                        + ") A WHERE rnum > " + offset + " AND rnum <= " + (offset + limit);
            default -> sorted + " LIMIT " + limit + (offset > 0 ? " OFFSET " + offset : "");
        };
    }

    /**
     * Inserts a row with one parameter for each column or, if its keys are there already, sets some of its columns.
     *
     * @param updated none, to leave such a row alone
     */
    String upsert(String table, List<String> columns, List<String> keys, List<String> updated) {
        String into = "INTO " + table + " (" + String.join(", ", columns) + ") VALUES " + parameters(columns.size());
        return switch (this) {
            case POSTGRESQL, SQLITE ->
                "INSERT " + into + " ON CONFLICT (" + String.join(", ", keys) + ") DO "
                        + (updated.isEmpty() ? "NOTHING" : "UPDATE SET " + each(updated, "%s = EXCLUDED.%1$s", ", "));
            // Not INSERT IGNORE, which also cuts values short and turns bad ones into zeros.
            case MYSQL ->
                "INSERT " + into + " ON DUPLICATE KEY UPDATE "
                        + (updated.isEmpty()
                                ? each(keys, "%s = %1$s", ", ")
                                : each(updated, "%s = VALUES(%1$s)", ", "));
            case PHOENIX -> "UPSERT " + into + (updated.isEmpty() ? " ON DUPLICATE KEY IGNORE" : "");
            case ORACLE, ORACLE_11 -> merge(table, " FROM DUAL", columns, keys, updated);
            case SQL_SERVER, SQL_SERVER_2008 -> merge(table, "", columns, keys, updated) + ";";
            case GENERIC ->
                throw new BadDataException("Standard SQL has no UPSERT or INSERT_IGNORE. Set \"Database Type\" to the"
                        + " flavour that this database speaks.");
        };
    }

    static String parameters(int count) {
        return "(" + "?, ".repeat(count - 1) + "?)";
    }

    static String each(List<String> names, String format, String separator) {
        return names.stream().map(format::formatted).collect(Collectors.joining(separator));
    }

    private static String merge(
            String table, String source, List<String> columns, List<String> keys, List<String> updated) {
        return "MERGE INTO " + table + " t USING (SELECT " + each(columns, "? %s", ", ") + source + ") n ON ("
                + each(keys, "t.%s = n.%1$s", " AND ") + ")"
                + (updated.isEmpty() ? "" : " WHEN MATCHED THEN UPDATE SET " + each(updated, "t.%s = n.%1$s", ", "))
                + " WHEN NOT MATCHED THEN INSERT (" + String.join(", ", columns) + ") VALUES ("
                + each(columns, "n.%s", ", ") + ")";
    }
}
