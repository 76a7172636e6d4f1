"""The release. A cluster's workers compare theirs with it."""

VERSION = "1.1.0"
