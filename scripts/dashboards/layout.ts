import * as common from '@grafana/grafana-foundation-sdk/common';
import * as grafana from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder } from '@grafana/grafana-foundation-sdk/prometheus';
import { PanelBuilder as StatBuilder } from '@grafana/grafana-foundation-sdk/stat';
import { PanelBuilder as TimeseriesBuilder } from '@grafana/grafana-foundation-sdk/timeseries';
import { JOB } from './queries.ts';

export interface Panel {
  title: string;
  description?: string;
  unit: 'reqps' | 'ops' | 's' | 'percentunit' | 'bytes' | 'short';
  query: string;
  /** The labels that name each line of a graph. Without them, the panel is one number. */
  legend?: string[];
}

const DATASOURCE = { type: 'prometheus', uid: '${datasource}' };
const TAG = 'mcp-devtools';
const GRID_WIDTH = 24;

/** Each row is one line of panels, of equal width. */
export function dashboard(title: string, rows: Record<string, Panel[]>): grafana.Dashboard {
  const builder = new grafana.DashboardBuilder(`MCP DevTools / ${title}`)
    .uid(`${TAG}-${title.toLowerCase().replaceAll(' ', '-')}`)
    .tags([TAG])
    .time({ from: 'now-6h', to: 'now' })
    .refresh('1m')
    .tooltip(grafana.DashboardCursorSync.Crosshair)
    .link(new grafana.DashboardLinkBuilder(TAG).type(grafana.DashboardLinkType.Dashboards).tags([TAG]).keepTime(true))
    .withVariable(new grafana.DatasourceVariableBuilder('datasource').label('Data source').type('prometheus'))
    .withVariable(namespaceVariable());

  let id = 0;
  for (const [name, panels] of Object.entries(rows)) {
    builder.withRow(new grafana.RowBuilder(name).id(++id));
    for (const panel of panels)
      builder.withPanel(
        panelOf(panel)
          .id(++id)
          .span(Math.floor(GRID_WIDTH / panels.length)),
      );
  }
  return builder.build();
}

function namespaceVariable(): grafana.QueryVariableBuilder {
  return new grafana.QueryVariableBuilder('namespace')
    .label('Namespace')
    .datasource(DATASOURCE)
    .query(`label_values(up{${JOB}}, namespace)`)
    .refresh(grafana.VariableRefresh.OnTimeRangeChanged)
    .multi(true)
    .includeAll(true);
}

function panelOf({ title, description = '', unit, query, legend }: Panel): StatBuilder | TimeseriesBuilder {
  const target = new DataqueryBuilder().refId('A').expr(query);
  if (legend) target.legendFormat(legend.map((label) => `{{${label}}}`).join(' '));
  const panel = legend ? graph() : stat();
  return panel.title(title).description(description).unit(unit).min(0).datasource(DATASOURCE).withTarget(target);
}

function graph(): TimeseriesBuilder {
  const { LegendDisplayMode, LegendPlacement, SortOrder, TooltipDisplayMode } = common;
  const legend = new common.VizLegendOptionsBuilder().showLegend(true);
  return new TimeseriesBuilder()
    .height(8)
    .fillOpacity(10)
    .legend(legend.displayMode(LegendDisplayMode.List).placement(LegendPlacement.Bottom))
    .tooltip(new common.VizTooltipOptionsBuilder().mode(TooltipDisplayMode.Multi).sort(SortOrder.Descending));
}

function stat(): StatBuilder {
  return new StatBuilder()
    .height(4)
    .colorMode(common.BigValueColorMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']));
}
