name: New file
comments: Starts once for each file that appears or changes, and leaves the file where it is.
parameters: {input.dir: in}

steps:
  List:
    ListFile: {Input Directory: "#{input.dir}", File Filter: '.*\.csv'}
    Run Schedule: 5 sec
    routes: {success: Fetch}
  Fetch:
    FetchFile:
    routes: {success: Start job, not.found: Give up, permission.denied: Try again, failure: Try again}
  Try again:
    RetryFlowFile:
    routes: {retry: Fetch, retries_exceeded: Give up, failure: Give up}
  Start job:
    LogMessage: {Log Message: "Loading ${filename}, ${file.size} bytes"}
    terminate: [success]
  Give up:
    LogMessage: {Log Level: error, Log Message: "${failure.reason}"}
    terminate: [success]
