//! What he hosts: the web panel and the MCP server.

pub(crate) mod mcp;
pub(crate) mod panel;
