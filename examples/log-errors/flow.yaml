name: Log errors
comments: Keeps the error lines of log files, and writes them in files of 1,000 lines, or of what came in five minutes.

parameters:
  input.dir: in
  output.dir: out

steps:
  Read:
    GetFile: {Input Directory: "#{input.dir}", Keep Source File: true}
    routes: {success: Split}

  Split:
    SplitText: {Line Split Count: 1}
    routes: {splits: Find level, failure: Set aside}
    terminate: [original]

  Find level:
    EvaluateJsonPath: {Destination: flowfile-attribute, level: $.level}
    routes: {matched: Keep errors, failure: Set aside}
    terminate: [unmatched]

  Keep errors:
    RouteOnAttribute:
      error: ${level:equals('ERROR')}
    routes: {error: Merge}
    terminate: [unmatched]

  Merge:
    MergeContent:
      Minimum Number of Entries: 1000
      Max Bin Age: 5 min
      Delimiter Strategy: Text
      Demarcator: "\n"
      Footer: "\n"
    routes: {merged: Name, failure: Set aside}
    terminate: [original]

  Name:
    UpdateAttribute:
      filename: errors-${now():format('yyyyMMdd-HHmmss', 'UTC')}-${nextInt()}.log
    routes: {success: Write}

  Write:
    PutFile: {Directory: "#{output.dir}"}
    routes: {failure: Set aside}
    terminate: [success]

  Set aside:
    PutFile: {Directory: "#{output.dir}/set-aside/${uuid}"}
    routes: {failure: Set aside}
    terminate: [success]
