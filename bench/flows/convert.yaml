name: convert
comments: Converts CSV files to Avro.
parameters: {input: in, output: out}

services:
  Reader:
    CSVReader:
      Schema Access Strategy: schema-text-property
      Schema Text: &schema |
        {"type": "record", "name": "sale", "fields": [
          {"name": "id", "type": "long"}, {"name": "sold", "type": "long"}, {"name": "shop", "type": "int"},
          {"name": "email", "type": "string"}, {"name": "article", "type": "string"}, {"name": "title", "type": "string"},
          {"name": "count", "type": "int"}, {"name": "price", "type": "double"}, {"name": "refunded", "type": "boolean"},
          {"name": "offer", "type": ["null", "string"]}]}
      Treat First Line as Header: true
      csv-reader-csv-parser: fast-csv # NiFi's fastest.
  Writer:
    AvroRecordSetWriter:
      Schema Access Strategy: schema-text-property
      Schema Text: *schema

steps:
  Read:
    GetFile: {Input Directory: "#{input}", Batch Size: 1}
    routes: {success: Convert}
  Convert:
    ConvertRecord: {Record Reader: Reader, Record Writer: Writer}
    routes: {success: Name}
    terminate: [failure]
  Name:
    UpdateAttribute: {filename: "${filename:substringBeforeLast('.')}.avro"}
    routes: {success: Write}
  Write:
    PutFile: {Directory: "#{output}"}
    terminate: [success, failure]
