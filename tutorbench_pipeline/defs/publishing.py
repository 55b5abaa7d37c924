"""The warehouse, its checks and the reports. They are one step, since each step costs a run time."""

from collections.abc import Iterator, Sequence

import dagster as dg

from tutorbench_pipeline.defs import checks, metadata, names
from tutorbench_pipeline.defs.published import read_published
from tutorbench_pipeline.defs.resources import WORK, step
from tutorbench_pipeline.reports.build import build_reports
from tutorbench_pipeline.warehouse.publish import publish_warehouse


def publishing_assets(evaluations: Sequence[dg.AssetKey]) -> dg.AssetsDefinition:
    warehouse = dg.AssetSpec(
        names.WAREHOUSE,
        deps=evaluations,
        kinds={"duckdb"},
        description="Every response and score, with leaderboards, in one DuckDB file. It makes no call.",
        skippable=True,
    )
    reports = dg.AssetSpec(
        names.REPORTS,
        deps=[names.WAREHOUSE],
        kinds={"excel", "html"},
        description="A workbook for each suite, and one HTML page for them all.",
        skippable=True,
    )

    @dg.multi_asset(
        specs=[warehouse, reports],
        check_specs=checks.specs(),
        group_name="results",
        can_subset=True,
        required_resource_keys={WORK},
    )
    def publish(
        context: dg.AssetExecutionContext,
    ) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        selected = context.selected_asset_keys
        with step(context) as work, work.latest_study() as study:
            workspace = study.workspace
            if names.WAREHOUSE in selected:
                publish_warehouse(study)
            published = read_published(workspace)
            if names.WAREHOUSE in selected:
                facts = metadata.warehouse_metadata(published, workspace.duckdb_file)
                yield dg.MaterializeResult(asset_key=names.WAREHOUSE, metadata=facts)
            if names.REPORTS in selected:
                files = {file.name: dg.MetadataValue.path(file) for file in build_reports(workspace).files}
                yield dg.MaterializeResult(asset_key=names.REPORTS, metadata=files)
            yield from checks.results(study, published, context.selected_asset_check_keys)

    return publish
