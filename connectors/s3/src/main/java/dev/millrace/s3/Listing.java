package dev.millrace.s3;

import dev.millrace.api.Context;

/** What the pages and entries of one listing share. */
record Listing(ListS3.Settings settings, Site site, Context context) {}
