name: Set up
comments: Makes the sample database. Run it once, with --until-idle.
parameters: {db.url: "jdbc:sqlite:shop.db"}

steps:
  Create:
    ExecuteSQL:
      Database Connection Pooling Service:
        DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}
      SQL Pre-Query: |
        CREATE TABLE IF NOT EXISTS customers (id INTEGER PRIMARY KEY, name TEXT, tier TEXT, updated_at TEXT);
        CREATE INDEX IF NOT EXISTS customers_by_change ON customers (updated_at, id);
        INSERT OR IGNORE INTO customers VALUES
          (1, 'Customer 1', 'gold', '2026-03-01 09:00:00'),
          (2, 'Customer 2', 'basic', '2026-03-01 09:00:00');
      SQL Query: SELECT 1
    Run Schedule: 1 hour
    terminate: [success, failure]
