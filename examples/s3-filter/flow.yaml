name: S3 filter
comments: Keeps the error lines of the gzipped logs in a bucket. One node lists, and all nodes share the work.

parameters:
  s3.bucket: logs
  s3.region: us-east-1
  s3.endpoint: {value: "", description: "The address of an S3-compatible store. Empty for AWS."}
  s3.key: {sensitive: true, env: AWS_ACCESS_KEY_ID}
  s3.secret: {sensitive: true, env: AWS_SECRET_ACCESS_KEY}

services:
  AWS:
    AWSCredentialsProviderControllerService:
      Access Key ID: "#{s3.key}"
      Secret Access Key: "#{s3.secret}"

steps:
  List:
    ListS3:
      Bucket: "#{s3.bucket}"
      Prefix: incoming/
      Region: "#{s3.region}"
      Endpoint Override URL: "#{s3.endpoint}"
      AWS Credentials Provider Service: AWS
    Run Schedule: 1 min
    Execution: PRIMARY
    routes: {success: {step: Name, Load Balance Strategy: ROUND_ROBIN}}

  Name:
    UpdateAttribute:
      target: errors/${filename:substringAfter('incoming/'):substringBeforeLast('.gz')}
    routes: {success: Fetch}

  Fetch:
    FetchS3Object:
      Region: "#{s3.region}"
      Endpoint Override URL: "#{s3.endpoint}"
      AWS Credentials Provider Service: AWS
    Concurrent Tasks: 4
    routes: {success: Decompress, failure: Report}

  Decompress:
    CompressContent: {Mode: decompress, Compression Format: gzip, Update Filename: true}
    routes: {success: Keep errors, failure: Report}

  Keep errors:
    RouteText:
      Matching Strategy: Contains
      errors: " ERROR "
    routes: {errors: Write}
    terminate: [original, unmatched]

  Write:
    PutS3Object:
      Object Key: ${target}
      Content Type: text/plain
      Region: "#{s3.region}"
      Endpoint Override URL: "#{s3.endpoint}"
      AWS Credentials Provider Service: AWS
    Concurrent Tasks: 4
    routes: {failure: Write}
    terminate: [success]

  Report:
    LogMessage: {Log Level: error, Log Message: "${filename}: ${failure.reason}"}
    terminate: [success]
