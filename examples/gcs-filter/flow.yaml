name: Filter a bucket
comments: |
  Keeps the warnings and errors of the logs in a bucket, and writes them to another. One node lists, and only the
  listing is balanced, so each node downloads its own share.

parameters:
  source.bucket: raw-logs
  target.bucket: filtered-logs
  key.file: service-account.json
  gcs.url: https://storage.googleapis.com

services:
  Google: {GCPCredentialsControllerService: {Service Account JSON File: "#{key.file}"}}

steps:
  List:
    ListGCSBucket:
      Bucket: "#{source.bucket}"
      GCP Credentials Provider Service: Google
      Storage API URL: "#{gcs.url}"
    Run Schedule: 1 min
    Execution: PRIMARY
    routes: {success: {step: Fetch, Load Balance Strategy: ROUND_ROBIN}}

  Fetch:
    FetchGCSObject:
      GCP Credentials Provider Service: Google
      Storage API URL: "#{gcs.url}"
    Concurrent Tasks: 4
    routes: {success: Packed?, failure: Report}

  Packed?:
    RouteOnAttribute:
      gzip: ${filename:endsWith('.gz'):or(${gcs.content.encoding:equals('gzip')})}
    routes: {gzip: Unpack, unmatched: Filter}

  Unpack:
    CompressContent: {Mode: decompress, Compression Format: gzip, Update Filename: true}
    routes: {success: Filter, failure: Report}

  Filter:
    QueryRecord:
      Record Reader: {JsonTreeReader: }
      Record Writer: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
      Include Zero Record FlowFiles: false
      serious: SELECT * FROM FLOWFILE WHERE level IN ('WARN', 'ERROR')
    routes: {serious: Write, failure: Report}
    terminate: [original]

  Write:
    PutGCSObject:
      Bucket: "#{target.bucket}"
      GCP Credentials Provider Service: Google
      Storage API URL: "#{gcs.url}"
    Concurrent Tasks: 4
    routes: {failure: Report}
    terminate: [success]

  Report:
    LogAttribute: {Log Level: error, Attributes to Log: "filename, failure.reason"}
    comments: The object is still in its bucket.
    terminate: [success]
