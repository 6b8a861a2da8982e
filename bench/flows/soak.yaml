name: soak
comments: Takes payments from files and from posts, checks and stamps them, and files them in batches by size.
parameters: {port: 0}

services:
  Reader:
    JsonTreeReader:
  Writer:
    JsonRecordSetWriter: {Output Grouping: output-oneline}

steps:
  Read:
    GetFile: {Input Directory: in}
    routes: {success: Check}
  Listen:
    ListenHTTP: {Hostname: 127.0.0.1, Listening Port: "#{port}"}
    routes: {success: Check}
  Check:
    QueryRecord:
      Record Reader: Reader
      Record Writer: Writer
      valid: SELECT * FROM FLOWFILE WHERE cents >= 0
    routes: {valid: Split}
    terminate: [failure, original]
  Split:
    SplitText: {Line Split Count: 1}
    routes: {splits: Extract}
    terminate: [failure, original]
  Extract:
    EvaluateJsonPath: {Destination: flowfile-attribute, cents: $.cents, payer: $.payer}
    routes: {matched: Stamp}
    terminate: [failure, unmatched]
  Stamp:
    UpdateAttribute:
      size: ${cents:ge(90000):ifElse('large', 'small')}
    routes: {success: Merge}
  Merge:
    MergeContent:
      Correlation Attribute Name: size
      Minimum Number of Entries: 2000
      Maximum Number of Entries: 3000
      Max Bin Age: 5 sec
      Delimiter Strategy: Text
      Demarcator: "\n"
    routes: {merged: Name}
    terminate: [failure, original]
  Name:
    UpdateAttribute: {filename: "${size}-${uuid}.jsonl"}
    routes: {success: Write}
  Write:
    PutFile: {Directory: out}
    terminate: [success, failure]
