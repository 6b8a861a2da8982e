name: Set up
comments: Makes the sample database. Run it once, with --until-idle.
parameters: {db.url: "jdbc:sqlite:requests.db"}

steps:
  Create:
    ExecuteSQL:
      Database Connection Pooling Service:
        DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}
      SQL Pre-Query: |
        CREATE TABLE IF NOT EXISTS requests (id INTEGER PRIMARY KEY AUTOINCREMENT, report TEXT NOT NULL);
        CREATE TABLE IF NOT EXISTS runs (request_id INTEGER PRIMARY KEY, report TEXT NOT NULL);
        INSERT OR IGNORE INTO requests VALUES (1, 'daily sales'), (2, 'customers'' refunds');
      SQL Query: SELECT 1
    Run Schedule: 1 hour
    terminate: [success, failure]
