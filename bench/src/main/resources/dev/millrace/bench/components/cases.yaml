# The cases of `bench/run components`. Case.java says what the keys mean.
# $FOLDER is a new folder, $ECHO a loopback server and $PORT a free port. The input is $COUNT FlowFiles of $RECORDS
# records each, $BATCH to a transaction.

servers:
  Kafka: [ConsumeKafka, ConsumeKafka_2_6, ConsumeKafkaRecord_2_6, PublishKafka, PublishKafka_2_6, PublishKafkaRecord_2_6,
          Kafka3ConnectionService]
  a schema registry: [ConfluentSchemaRegistry, ConfluentEncodedSchemaReferenceReader, ConfluentEncodedSchemaReferenceWriter]
  a server with TLS: [StandardSSLContextService, StandardRestrictedSSLContextService]
  an authorization server: [StandardOauth2AccessTokenProvider]
  a proxy: [StandardProxyConfigurationService]

shared:
  - &schema >
    {"type": "record", "name": "sale", "fields": [{"name": "id", "type": "int"}, {"name": "name", "type": "string"},
    {"name": "city", "type": "string"}, {"name": "amount", "type": "double"}, {"name": "qty", "type": "int"},
    {"name": "note", "type": ["null", "string"]}]}
  - &json {JsonTreeReader: {Schema Access Strategy: schema-text-property, Schema Text: *schema}}
  - &csv {CSVReader: {Schema Access Strategy: schema-text-property, Schema Text: *schema, Treat First Line as Header: true,
                      csv-reader-csv-parser: fast-csv}}
  - &lines {JsonRecordSetWriter: {Output Grouping: output-oneline}}
  - &sqlite {Database Connection URL: "jdbc:sqlite:$FOLDER/db", Database Driver Class Name: org.sqlite.JDBC}
  - &db {DBCPConnectionPool: *sqlite}
  - &cache {MapCacheClientService: {Server Hostname: localhost}}
  - &http [Original, Response, Retry, No Retry, Failure]
  - &script |
    def file = session.get()
    if (!file) return
    file = session.write(file, {from, to -> to << from} as StreamCallback)
    session.transfer(session.putAttribute(file, 'seen', 'yes'), REL_SUCCESS)

cases:
  # Attributes and the flow of control
  UpdateAttribute: {with: {loud: "${filename:toUpper()}", kind: sale}, routes: [success], large: 0}
  RouteOnAttribute: {with: {odd: "${filename:endsWith('1')}"}, routes: [odd, unmatched], large: 0}
  AttributesToJSON: {with: {Attributes List: "filename,path,uuid", Destination: flowfile-content}, large: 0}
  AttributesToCSV: {with: {attribute-list: "filename,path", destination: flowfile-content}, large: 0}
  LogAttribute: {with: {Log Level: debug}, routes: [success], large: 0}
  LogMessage: {with: {log-level: debug, log-message: "Got ${filename}"}, routes: [success], large: 0}
  RetryFlowFile: {with: {penalize-retries: false}, routes: [retry, retries_exceeded, failure], large: 0}
  UpdateCounter: {with: {counter-name: files}, routes: [success], large: 0}
  DuplicateFlowFile: {with: {Number of Copies: 3}, routes: [success], small: 10000, large: 0}
  DistributeLoad: {with: {Number of Relationships: 2}, routes: ["1", "2"], large: 0}
  ControlRate: {with: {Rate Control Criteria: flowfile count, Maximum Rate: 1000000000}, large: 0}
  MonitorActivity: {routes: [success, inactive, activity.restored], large: 0}
  GenerateFlowFile: {with: {Batch Size: $COUNT, generate-ff-custom-text: A line}, source: true, routes: [success], small: 9000, large: 0, nifi: STANDARD}
  ExecuteStateless:
    with: {Dataflow Specification Strategy: Use Local File, Dataflow File: $FOLDER/inner.yaml, Input Port: in}
    routes: [output, original, failure, timeout]
    stage: FLOW
    small: 1000
    large: 0
    nifi: NONE
    syncs: true

  # Text and bytes
  ReplaceText: {with: {Regular Expression: '(\d+)\.(\d+)\.\d+\.\d+', Replacement Value: $1.$2.x.x}, small: 10000}
  ExtractText: {with: {level: ' (INFO|WARN|ERROR) ', ip: '(\d+\.\d+\.\d+\.\d+)'}, routes: [matched, unmatched], small: 10000}
  RouteOnContent: {with: {Match Requirement: content must contain match, error: ERROR}, routes: [error, unmatched]}
  RouteText: {with: {Matching Strategy: Contains, error: ERROR, warn: WARN}, routes: [error, warn, unmatched, original], small: 5000}
  CountText: {with: {text-word-count: true, text-character-count: true}}
  SplitText: {with: {Line Split Count: 100}, routes: [splits, original, failure], small: 5000, large: 1}
  SplitContent: {with: {Byte Sequence Format: Text, Byte Sequence: " 10.1.7."}, routes: [splits, original], small: 5000, large: 1}
  MergeContent:
    with: {Minimum Number of Entries: $BATCH, Maximum Number of Entries: $BATCH, Delimiter Strategy: Text, Demarcator: "\n"}
    routes: [merged, original, failure]
  ModifyBytes: {with: {Start Offset: 4 B, End Offset: 1 B}, routes: [success]}
  CompressContent: {with: {Mode: compress, Compression Format: gzip}, small: 5000}
  CompressContent to decompress: {with: {Mode: decompress, Compression Format: gzip}, input: GZIP, small: 5000}
  UnpackContent: {with: {Packaging Format: zip}, routes: [success, original, failure], input: ZIP, small: 5000}
  CryptographicHashContent: {}
  HashContent: {nifi: NONE}
  IdentifyMimeType: {routes: [success], small: 1000}

  # JSON
  EvaluateJsonPath:
    with: {Destination: flowfile-attribute, shop: $.shop, first: "$.sales[0].name"}
    routes: [matched, unmatched, failure]
    input: OBJECT
    large: 1
    holds: JSONPath may look anywhere in a document
  # What NiFi spends on a transaction grows with the square of its FlowFiles.
  SplitJson: {with: {JsonPath Expression: $.*}, routes: [split, original, failure], input: ARRAY, small: 4000, records: 10000}
  FlattenJson: {input: OBJECT, small: 5000, large: 1, holds: a document's keys may collide anywhere in it}
  JoltTransformJSON:
    with: {Jolt Specification: &jolt '[{"operation": "shift", "spec": {"id": "sale.id", "*": "rest.&"}}]', JSON Source: JSON_LINES}
    input: JSON
    small: 5000
    large: 1
    nifi: NONE

  # Records
  ConvertRecord from CSV to Avro: {with: {Record Reader: *csv, Record Writer: {AvroRecordSetWriter: {}}}, input: CSV, small: 3000, large: 1}
  ConvertRecord from Avro to JSON: {with: {Record Reader: {AvroReader: {}}, Record Writer: *lines}, input: AVRO, small: 3000, large: 1}
  ConvertRecord from JSON to CSV: {with: {Record Reader: *json, Record Writer: {CSVRecordSetWriter: {}}}, input: JSON, small: 3000, large: 1}
  ConvertRecord with AvroSchemaRegistry:
    with:
      Record Reader: {JsonTreeReader: {Schema Access Strategy: schema-name, Schema Name: sale, Schema Registry: {AvroSchemaRegistry: {sale: *schema}}}}
      Record Writer: *lines
    input: JSON
    large: 0
    nifi: NONE
  QueryRecord:
    with: {Record Reader: *json, Record Writer: *lines, many: SELECT * FROM FLOWFILE WHERE qty > 4}
    routes: [many, original, failure]
    input: JSON
    small: 2000
  PartitionRecord: {with: {Record Reader: *json, Record Writer: *lines, city: /city}, routes: [success, original, failure], input: JSON, small: 2000, large: 1}
  UpdateRecord: {with: {Record Reader: *json, Record Writer: *lines, /name: "${field.value:toUpper()}"}, input: JSON, small: 3000, large: 1}
  SplitRecord: {with: {Record Reader: *json, Record Writer: *lines, Records Per Split: 1000}, routes: [splits, original, failure], input: JSON, small: 3000, large: 1}
  MergeRecord:
    with: {Record Reader: *json, Record Writer: *lines, min-records: 1000, max-records: 1000}
    routes: [merged, original, failure]
    input: JSON
    small: 3000
    large: 1
  ForkEnrichment: {routes: [original, enrichment], small: 10000, large: 0}
  JoinEnrichment:
    with: {Original Record Reader: *json, Enrichment Record Reader: *json, Record Writer: *lines, Join Strategy: Wrapper}
    before: {ForkEnrichment: {}, routes: [original, enrichment]}
    routes: [joined, original, timeout, failure]
    input: JSON
    small: 1000
    large: 1
  JoltTransformRecord:
    with: {Record Reader: *json, Record Writer: *lines, Jolt Specification: *jolt}
    routes: [success, original, failure]
    input: JSON
    small: 3000
    large: 1
    nifi: NONE
  ConvertAvroToJSON: {input: AVRO, small: 3000, large: 1, nifi: NONE}
  SplitAvro: {with: {Output Size: 1000}, routes: [split, original, failure], input: AVRO, small: 3000, large: 1, nifi: NONE}
  ConvertRecord with lookups, to free text:
    with:
      Record Reader: {ReaderLookup: {Service to Use: "${literal('json')}", json: *json}}
      Record Writer: {RecordSetWriterLookup: {Service to Use: "${literal('text')}", text: {FreeFormTextRecordSetWriter: {Text: "${id} ${name}"}}}}
    input: JSON
    small: 3000
    large: 1
  LookupAttribute:
    with: {Lookup Service: {SimpleKeyValueLookupService: {"7": seven}}, word: "${filename}"}
    routes: [matched, unmatched, failure]
    large: 0
  ValidateRecord: {with: {Record Reader: *json, Record Writer: *lines}, routes: [valid, invalid, failure], input: JSON, small: 3000, large: 1}
  ValidateJson:
    with: {JSON Schema: '{"type": "array", "items": {"required": ["id"]}}'}
    routes: [valid, invalid, failure]
    input: ARRAY
    small: 5000
    large: 1
    holds: a schema may compare any parts of a document
  ConvertRecord with JsonPathReader:
    with:
      Record Reader: {JsonPathReader: {Schema Access Strategy: schema-text-property, Schema Text: *schema, id: $.id, name: $.name, city: $.city, amount: $.amount, qty: $.qty}}
      Record Writer: *lines
    input: ARRAY
    small: 3000
    large: 1
  ConvertRecord with GrokReader:
    with:
      Record Reader: {GrokReader: {Grok Expression: "%{TIMESTAMP_ISO8601:time} %{LOGLEVEL:level} %{GREEDYDATA:message}"}}
      Record Writer: *lines
    small: 3000
    large: 1
  ConvertRecord from XML to XML:
    with:
      Record Reader: {XMLReader: {Schema Access Strategy: schema-text-property, Schema Text: *schema, record_format: "true"}}
      Record Writer: {XMLRecordSetWriter: {root_tag_name: sales, record_tag_name: sale}}
    input: XML
    small: 2000
    large: 1
  SplitXml: {routes: [split, original, failure], input: XML, small: 2000, records: 10000}
  EvaluateXPath:
    with: {Destination: flowfile-attribute, first: "/sales/sale[1]/name"}
    routes: [matched, unmatched, failure]
    input: XML
    small: 2000
    large: 1
    holds: XPath may look anywhere in a document
  LookupRecord in CSV:
    with:
      Record Reader: *json
      Record Writer: *lines
      Lookup Service: {CSVRecordLookupService: {CSV File: $FOLDER/cities.csv, Lookup Key Column: city}}
      key: /city
      Result RecordPath: /note
      Record Result Contents: record-fields
    input: JSON
    stage: CITIES
    small: 3000
  LookupRecord in a table:
    with:
      Record Reader: *json
      Record Writer: *lines
      Lookup Service:
        DatabaseRecordLookupService: {dbrecord-lookup-dbcp-service: *db, Table Name: sales, Lookup Key Column: id, Lookup Value Columns: name, Cache Size: 100}
      key: /qty
    input: JSON
    stage: TABLE
    small: 3000
    large: 0
  LookupRecord in a column:
    with:
      Record Reader: *json
      Record Writer: *lines
      Lookup Service:
        SimpleDatabaseLookupService: {dbrecord-lookup-dbcp-service: *db, Table Name: sales, Lookup Key Column: id, Lookup Value Column: name}
      key: /qty
      Result RecordPath: /note
    input: JSON
    stage: TABLE
    small: 2000
    large: 0
  LookupRecord over HTTP:
    with:
      Record Reader: *json
      Record Writer: *lines
      Lookup Service:
        RestLookupService: {URL: $ECHO, Record Reader: {JsonTreeReader: {}}}
      id: /id
    input: JSON
    small: 200
    large: 0
    nifi: NONE
  LookupRecord in the cache:
    with: {Record Reader: *json, Record Writer: *lines, Lookup Service: {DistributedMapCacheLookupService: {distributed-map-cache-service: *cache}}, key: /city}
    beside: {services: {Room: {MapCacheServer: {Maximum Cache Entries: 100000}}}}
    input: JSON
    small: 3000
    large: 0
    nifi: NONE

  # Files
  GetFile: {with: {Input Directory: $FOLDER/files, Batch Size: 1000}, source: true, routes: [success], stage: FILES, small: 5000, syncs: true}
  ListFile: {with: {Input Directory: $FOLDER/files}, source: true, routes: [success], stage: FILES, small: 5000, large: 0, nifi: STANDARD, syncs: true}
  TailFile: {with: {File to Tail: $FOLDER/files/0}, source: true, routes: [success], stage: FILES, small: 0, large: 1, syncs: true}
  FetchFile: {with: {File to Fetch: "$FOLDER/files/${filename}"}, routes: [success, not.found, permission.denied, failure], stage: FILES, small: 5000}
  DeleteFile: {with: {Directory Path: $FOLDER/files}, routes: [success, not found, failure], stage: FILES, small: 5000, large: 0, syncs: true}
  PutFile: {with: {Directory: $FOLDER/out}, small: 2000, syncs: true}

  # SQL. NiFi cannot print SQLite's columns as Avro.
  ExecuteSQL: {with: {Database Connection Pooling Service: *db}, input: QUERY, stage: TABLE, small: 2000, large: 1, nifi: NONE}
  ExecuteSQL with DBCPConnectionPoolLookup:
    with: {Database Connection Pooling Service: {DBCPConnectionPoolLookup: {shop: {HikariCPConnectionPool: *sqlite}}}}
    before: {UpdateAttribute: {database.name: shop}, routes: [success]}
    input: QUERY
    stage: TABLE
    small: 2000
    large: 0
    nifi: NONE
  ExecuteSQLRecord: {with: {Database Connection Pooling Service: *db, Record Writer: *lines}, input: QUERY, stage: TABLE, small: 2000, large: 1}
  QueryDatabaseTable:
    with: {Database Connection Pooling Service: *db, Table Name: sales, Maximum-value Columns: id, qdbt-max-rows: $RECORDS}
    source: true
    routes: [success]
    stage: TABLE
    small: 2000
    large: 1
    nifi: NONE
    syncs: true
  QueryDatabaseTableRecord:
    with: {Database Connection Pooling Service: *db, Table Name: sales, Maximum-value Columns: id, qdbt-max-rows: $RECORDS, Record Writer: *lines}
    source: true
    routes: [success]
    stage: TABLE
    small: 2000
    large: 1
    syncs: true
  GenerateTableFetch:
    with: {Database Connection Pooling Service: *db, Table Name: sales, Maximum-value Columns: id, Partition Size: $RECORDS}
    source: true
    stage: TABLE
    small: 5000
    large: 0
    syncs: true
  ListDatabaseTables:
    with: {Database Connection Pooling Service: *db, Include Count: true}
    source: true
    routes: [success]
    stage: TABLES
    small: 500
    large: 0
    syncs: true
  PutDatabaseRecord:
    with: {Record Reader: *json, Statement Type: INSERT, Database Connection Pooling Service: *db, Table Name: copies}
    routes: [success, retry, failure]
    input: JSON
    stage: TABLE
    small: 200
    large: 1
    syncs: true
  PutSQL:
    with: {JDBC Connection Pool: *db, SQL Statement: "INSERT INTO copies (name) VALUES (?)", Support Fragmented Transactions: false}
    before: {UpdateAttribute: {sql.args.1.type: 12, sql.args.1.value: "${filename}"}, routes: [success]}
    routes: [success, retry, failure]
    stage: TABLE
    small: 5000
    large: 0
    syncs: true
  ConvertJSONToSQL:
    with: {JDBC Connection Pool: *db, Statement Type: INSERT, Table Name: copies}
    routes: [sql, original, failure]
    input: ARRAY
    stage: TABLE
    small: 3000
    large: 1
    nifi: NONE

  # HTTP. The listeners are timed together with the InvokeHTTP that calls them.
  InvokeHTTP: {with: {HTTP Method: POST, HTTP URL: $ECHO}, routes: *http, small: 2000, large: 1}
  ListenHTTP:
    type: InvokeHTTP
    with: &post {HTTP Method: POST, HTTP URL: "http://127.0.0.1:$PORT/contentListener"}
    routes: *http
    beside:
      steps:
        Listen: {ListenHTTP: {Hostname: 127.0.0.1, Listening Port: $PORT}, terminate: [success]}
    small: 300
    nifi: NONE
    syncs: true
  HandleHttpRequest and HandleHttpResponse:
    type: InvokeHTTP
    with: *post
    routes: *http
    beside:
      services: {Callers: {StandardHttpContextMap: {}}}
      steps:
        Listen: {HandleHttpRequest: {Hostname: 127.0.0.1, Listening Port: $PORT, HTTP Context Map: Callers}, routes: {success: Answer}}
        Answer: {HandleHttpResponse: {HTTP Status Code: 200, HTTP Context Map: Callers}, terminate: [success, failure]}
    small: 300
    nifi: NONE
    syncs: true

  # The cache
  PutDistributedMapCache:
    with: &entry {Cache Entry Identifier: "${filename}", Distributed Cache Service: *cache}
    small: 5000
    large: 0
    nifi: NONE
    syncs: true
    holds: a cache entry is one value
  FetchDistributedMapCache:
    with: *entry
    before: {PutDistributedMapCache: *entry, routes: [success], terminate: [failure]}
    routes: [success, not-found, failure]
    small: 5000
    large: 0
    nifi: NONE
    holds: a cache entry is one value
  DetectDuplicate: {with: *entry, routes: [duplicate, non-duplicate, failure], small: 5000, large: 0, nifi: NONE, syncs: true}
  Notify: {with: &signal {Release Signal Identifier: "${filename}", Distributed Cache Service: *cache}, small: 5000, large: 0, nifi: NONE, syncs: true}
  Wait:
    with: *signal
    before: {Notify: *signal, routes: [success], terminate: [failure]}
    routes: [success, wait, expired, failure]
    small: 5000
    large: 0
    nifi: NONE
    syncs: true

  # Commands and scripts
  ExecuteStreamCommand: {with: {Command Path: cat}, routes: [output stream, original, nonzero status], small: 100, syncs: true}
  ExecuteProcess: {with: {Command: cat, Command Arguments: $FOLDER/files/0}, source: true, routes: [success], stage: FILES, small: 0, large: 1, nifi: STANDARD}
  ExecuteScript: {with: {Script Engine: Groovy, Script Body: *script}, small: 5000, nifi: NONE, syncs: true}
  ExecuteGroovyScript: {with: {Script Body: *script}, small: 5000, nifi: NONE, syncs: true}
  ScriptedTransformRecord:
    with: {Record Reader: *json, Record Writer: *lines, Script Body: "record.setValue('qty', recordIndex); record"}
    input: JSON
    small: 3000
    large: 1
    nifi: NONE
