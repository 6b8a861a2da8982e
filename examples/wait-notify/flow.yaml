name: Wait and Notify
comments: Works on each line of a file, and goes on with the file once all of its lines are done.
parameters: {input.dir: in}

services:
  Cache: {MapCacheClientService: {Server Hostname: localhost}}

steps:
  List:
    ListFile: {Input Directory: "#{input.dir}"}
    routes: {success: Fetch}
  Fetch:
    FetchFile:
    routes: {success: Split, not.found: Report, permission.denied: Report, failure: Report}
  Split:
    SplitText: {Line Split Count: 1}
    routes: {splits: Work, original: Wait for all, failure: Report}
  Work:
    LogMessage: {Log Message: "Working on line ${fragment.index} of ${segment.original.filename}"}
    routes: {success: Line is done}
  Line is done:
    Notify: {Distributed Cache Service: Cache, Release Signal Identifier: "${fragment.identifier}"}
    routes: {failure: Report}
    terminate: [success]
  Wait for all:
    Wait: {Distributed Cache Service: Cache, Release Signal Identifier: "${fragment.identifier}", Target Signal Count: "${fragment.count}"}
    routes: {success: File is done, wait: Wait for all, expired: Report, failure: Report}
  File is done:
    LogMessage: {Log Message: "All ${fragment.count} lines of ${filename} are done"}
    terminate: [success]
  Report:
    LogMessage: {Log Level: error, Log Message: "${filename} was not finished. ${failure.reason}"}
    terminate: [success]
