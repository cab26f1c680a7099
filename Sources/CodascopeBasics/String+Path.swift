extension String {
  package var lastPathPart: String { String(split(separator: "/").last ?? "") }
}
