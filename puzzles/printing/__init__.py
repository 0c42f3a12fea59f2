"""Pages for print: one layout, drawn as PDF, SVG or PNG."""
