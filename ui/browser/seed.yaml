name: Seed
comments: Runs customers.sql on a database, and publishes the lines of charges.jsonl.
parameters: { folder: "", brokers: "", db.url: "" }

steps:
  Read statements:
    GetFile: { Input Directory: "#{folder}", File Filter: customers.sql }
    routes: { success: Split }
  Split:
    SplitText: { Line Split Count: 1 }
    routes: { splits: Run }
    terminate: [original, failure]
  Run:
    PutSQL:
      JDBC Connection Pool:
        DBCPConnectionPool: { Database Connection URL: "#{db.url}", Database Driver Class Name: org.sqlite.JDBC }
    terminate: [success, failure, retry]

  Read charges:
    GetFile: { Input Directory: "#{folder}", File Filter: charges.jsonl }
    routes: { success: Publish }
  Publish:
    PublishKafka:
      Kafka Connection Service: { Kafka3ConnectionService: { Bootstrap Servers: "#{brokers}" } }
      Topic Name: charges
      Message Demarcator: "\n"
    terminate: [success, failure]
