name: A new row as a trigger
comments: Starts a run for each row that is added to a table of requests.
parameters: {db.url: "jdbc:sqlite:requests.db"}

services:
  Database: {DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}}

steps:
  New requests:
    QueryDatabaseTableRecord:
      Database Connection Pooling Service: Database
      Table Name: requests
      Maximum-value Columns: id
      Max Rows Per FlowFile: 1
      Record Writer: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
    Run Schedule: 5 sec
    routes: {success: Read request}
  Read request:
    EvaluateJsonPath: {Destination: flowfile-attribute, request: $.id, report: $.report}
    routes: {matched: Note the run, unmatched: Report, failure: Report}
  Note the run:
    PutSQL:
      JDBC Connection Pool: Database
      SQL Statement: INSERT OR IGNORE INTO runs VALUES ('${request}', '${report}') # A quote in a value stays text.
      Support Fragmented Transactions: false # Requests that are found together succeed or fail apart.
    comments: Put the pipeline here.
    routes: {retry: Note the run, failure: Report}
    terminate: [success]
  Report:
    LogAttribute: {Log Level: error}
    terminate: [success]
