name: Rehearsal
comments: Uses the everyday components once each, so that the JVM can cache what they load.
parameters: {folder: .}

services:
  JSON in:
    JsonTreeReader:
  JSON out:
    JsonRecordSetWriter: {Output Grouping: output-oneline}
  Typed JSON in:
    JsonTreeReader:
      Schema Access Strategy: schema-text-property
      Schema Text: &schema |
        {"type": "record", "name": "charge", "fields": [
          {"name": "id", "type": "long"}, {"name": "kind", "type": "string"}, {"name": "identifier", "type": "string"},
          {"name": "merchant", "type": "string"}, {"name": "amount", "type": "double"},
          {"name": "label", "type": ["null", "string"]}]}
  Typed JSON out:
    JsonRecordSetWriter: {Schema Access Strategy: schema-text-property, Schema Text: *schema, Output Grouping: output-oneline}

steps:
  Read:
    GetFile: {Input Directory: "#{folder}/in", Batch Size: 1}
    routes: {success: Pack}
  Pack:
    CompressContent: {Compression Format: gzip, Update Filename: true}
    routes: {success: Unpack, failure: Log}
  Unpack:
    CompressContent: {Mode: decompress, Update Filename: true}
    routes: {success: To CSV, failure: Log}
  To CSV:
    ConvertRecord:
      Record Reader: JSON in
      Record Writer:
        CSVRecordSetWriter:
    routes: {success: To Avro, failure: Log}
  To Avro:
    ConvertRecord:
      Record Reader:
        CSVReader: {Schema Access Strategy: schema-text-property, Schema Text: *schema, Treat First Line as Header: true}
      Record Writer:
        AvroRecordSetWriter:
    routes: {success: To JSON, failure: Log}
  To JSON:
    ConvertRecord:
      Record Reader:
        AvroReader:
      Record Writer: JSON out
    routes: {success: Filter, failure: Log}
  Filter:
    QueryRecord:
      Record Reader: Typed JSON in
      Record Writer: Typed JSON out
      large: SELECT * FROM FLOWFILE WHERE amount > 20 OR kind = 'card'
    routes: {large: Look up, failure: Log}
    terminate: [original]
  Look up:
    LookupRecord:
      Record Reader: Typed JSON in
      Record Writer: Typed JSON out
      Lookup Service:
        CSVRecordLookupService: {CSV File: "#{folder}/kinds.csv", Lookup Key Column: kind}
      key: /kind
      Result RecordPath: /
      Record Result Contents: record-fields
    routes: {success: Partition, failure: Log}
  Partition:
    PartitionRecord: {Record Reader: Typed JSON in, Record Writer: Typed JSON out, merchant: /merchant}
    routes: {success: Split, failure: Log}
    terminate: [original]
  Split:
    SplitText: {Line Split Count: 1}
    routes: {splits: Extract, failure: Log}
    terminate: [original]
  Extract:
    EvaluateJsonPath: {Destination: flowfile-attribute, kind: $.kind, id: $.id}
    routes: {matched: Name, unmatched: Log, failure: Log}
  Name:
    UpdateAttribute:
      filename: ${uuid}.${kind:toUpper():substringBefore('.')}
      day: ${now():format('yyyy-MM-dd', 'UTC')}
    routes: {success: Route}
  Route:
    RouteOnAttribute:
      known: ${kind:in('account', 'card'):and(${id:ge(0)})}
    routes: {known: Merge, unmatched: Log}
  Merge:
    MergeContent: {Correlation Attribute Name: kind, Delimiter Strategy: Text, Demarcator: "\n"}
    routes: {merged: Name merged, failure: Log}
    terminate: [original]
  Name merged:
    UpdateAttribute: {filename: "${uuid}"}
    routes: {success: Write}
  Write:
    PutFile: {Directory: "#{folder}/out/${day}"}
    routes: {failure: Log}
    terminate: [success]
  Log:
    LogAttribute:
    terminate: [success]
