name: orders
comments: Adds the city to each order, and files the orders by city.
parameters: {input: in, output: out, zips: zips.csv}

services:
  Reader:
    JsonTreeReader:
      Schema Access Strategy: schema-text-property
      Schema Text: &schema |
        {"type": "record", "name": "order", "fields": [
          {"name": "id", "type": "string"}, {"name": "placed", "type": "long"}, {"name": "customer", "type": "int"},
          {"name": "email", "type": "string"}, {"name": "article", "type": "string"}, {"name": "count", "type": "int"},
          {"name": "price", "type": "double"}, {"name": "currency", "type": "string"}, {"name": "paid_by", "type": "string"},
          {"name": "express", "type": "boolean"}, {"name": "shop", "type": "string"},
          {"name": "ship_to", "type": {"type": "record", "name": "address", "fields": [
            {"name": "street", "type": "string"}, {"name": "zip", "type": "string"},
            {"name": "city", "type": ["null", "string"]}, {"name": "region", "type": ["null", "string"]}]}}]}
  Writer:
    JsonRecordSetWriter:
      Schema Access Strategy: schema-text-property
      Schema Text: *schema
      Output Grouping: output-oneline
      Allow Scientific Notation: true
  Zips:
    CSVRecordLookupService: {CSV File: "#{zips}", Lookup Key Column: zip}

steps:
  Read:
    GetFile: {Input Directory: "#{input}", Batch Size: 1}
    routes: {success: Add city}
  Add city:
    LookupRecord:
      Record Reader: Reader
      Record Writer: Writer
      Lookup Service: Zips
      key: /ship_to/zip
      Result RecordPath: /ship_to
      Record Result Contents: record-fields
    routes: {success: By city}
    terminate: [failure]
  By city:
    PartitionRecord: {Record Reader: Reader, Record Writer: Writer, city: /ship_to/city}
    routes: {success: Nearby}
    terminate: [failure, original]
  Nearby:
    RouteOnAttribute:
      near: ${city:in('City 0', 'City 1', 'City 2', 'City 3', 'City 4')}
    routes: {near: Write near, unmatched: Write far}
  Write near:
    PutFile: {Directory: "#{output}/near/${city}"}
    terminate: [success, failure]
  Write far:
    PutFile: {Directory: "#{output}/far/${city:replaceEmpty('unknown')}"}
    terminate: [success, failure]
