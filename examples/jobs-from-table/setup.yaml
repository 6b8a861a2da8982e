name: Set up
comments: Makes the sample database. Run it once, with --until-idle.
parameters: {db.url: "jdbc:sqlite:jobs.db"}

steps:
  Create:
    ExecuteSQL:
      Database Connection Pooling Service:
        DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}
      SQL Pre-Query: |
        CREATE TABLE IF NOT EXISTS jobs (
          name TEXT PRIMARY KEY, active INT, priority INT, schedule TEXT, source_table TEXT, batch_size INT);
        INSERT OR IGNORE INTO jobs VALUES
          ('orders', 1, 1, '08:00;20:00', 'orders', 5000),
          ('refunds', 1, 2, '08:30', 'refunds', 500),
          ('archive', 0, 3, '08:00', 'orders_2019', 50000),
          ('heartbeat', 1, 9, '*', 'jobs', 1);
      SQL Query: SELECT 1
    Run Schedule: 1 hour
    terminate: [success, failure]
