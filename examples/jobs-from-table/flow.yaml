name: Jobs from a table
comments: Each minute, starts the jobs that a table schedules for it, with their settings as attributes.
parameters: {db.url: "jdbc:sqlite:jobs.db"}

services:
  Database: {DBCPConnectionPool: {Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC}}

chain: [Each minute, Find jobs]

steps:
  Each minute:
    GenerateFlowFile: {schedule: "${now():format('HH:mm')}"}
    Run Schedule: 1 min
  Find jobs:
    ExecuteSQLRecord:
      Database Connection Pooling Service: Database
      Record Writer: {JsonRecordSetWriter: }
      SQL Query: |
        SELECT name, source_table, batch_size FROM jobs
        WHERE active = 1 AND (schedule = '*' OR instr(schedule, '${schedule}') > 0)
        ORDER BY priority
    routes: {success: One each, failure: Report}
  One each:
    SplitJson: {JsonPath Expression: "$.*"}
    routes: {split: Settings, failure: Report}
    terminate: [original]
  Settings:
    EvaluateJsonPath: {Destination: flowfile-attribute, job: $.name, source.table: $.source_table, batch.size: $.batch_size}
    routes: {matched: Start job, unmatched: Report, failure: Report}
  Start job:
    LogAttribute: {Attributes to Log: "job, source.table, batch.size"}
    comments: Put the pipeline here.
    terminate: [success]
  Report:
    LogAttribute: {Log Level: error}
    terminate: [success]
