/** In the editor it takes the theme's colours, and on a saved page the reader's light or dark. */
export const SHEET_STYLE = `
.sheet {
  --faint: color-mix(in srgb, currentColor 18%, transparent);
  --soft: var(--vscode-descriptionForeground, color-mix(in srgb, currentColor 68%, transparent));
  --accent: var(--vscode-charts-blue, #2f7bd9);
  --warning: var(--vscode-editorWarning-foreground, #bf8803);
  max-width: 960px;
  overflow-wrap: anywhere;
}
.sheet h1 { margin: 16px 0 0; font-size: 1.6em; font-weight: 600; }
.sheet h2 { margin: 28px 0 8px; padding-bottom: 4px; border-bottom: 1px solid var(--faint); font-size: 1.2em; font-weight: 600; }
.sheet h3 { margin: 20px 0 6px; font-size: 1em; font-weight: 600; }
.sheet p { margin: 6px 0; }
.sheet .aside { color: var(--soft); font-weight: normal; }
.sheet .caveat { padding-left: 8px; border-left: 3px solid var(--warning); }
.sheet .scroller { margin: 8px 0; overflow-x: auto; }
.sheet table { width: auto; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.sheet :is(th, td) { padding: 4px 0 4px 24px; border-bottom: 1px solid var(--faint); text-align: right; vertical-align: top; white-space: nowrap; }
.sheet th { color: var(--soft); font-weight: normal; }
.sheet th:first-child { min-width: 96px; padding-left: 0; text-align: left; }
.sheet tbody th { color: inherit; }
.sheet svg { display: block; margin-left: auto; fill: var(--accent); }
.sheet .scale { stroke: var(--faint); }
.sheet .range { stroke: var(--accent); stroke-width: 3; }
.sheet summary { padding: 3px 0; font-weight: normal; cursor: pointer; }
.sheet ul { margin: 2px 0 8px; padding-left: 32px; }
.sheet li { margin: 4px 0; }
.sheet blockquote { margin: 0; padding: 0; border: 0; background: none; color: var(--soft); }
.sheet mark { background: color-mix(in srgb, var(--warning) 30%, transparent); color: var(--vscode-foreground, CanvasText); font-weight: 600; }
`;
